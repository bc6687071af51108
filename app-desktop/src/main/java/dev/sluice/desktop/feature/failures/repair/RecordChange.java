package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.api.ReplayApi.Edit;
import org.jspecify.annotations.Nullable;

/** What is done to records before they are sent again: steps, one record's correction, or nothing. */
record RecordChange(@Nullable JsonNode repair, @Nullable Edit edit) {
    static final RecordChange NONE = new RecordChange(null, null);

    static RecordChange of(ArrayNode steps) {
        return steps.isEmpty() ? NONE : new RecordChange(steps, null);
    }
}
