package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.api.ReplayApi.Edit;
import org.jspecify.annotations.Nullable;

/** What is done to records before they are sent again: steps, one record's correction, or nothing. */
record Change(@Nullable JsonNode repair, @Nullable Edit edit) {
    static final Change NONE = new Change(null, null);

    static Change of(ArrayNode steps) {
        return steps.isEmpty() ? NONE : new Change(steps, null);
    }

    static Change of(Edit edit) {
        return new Change(null, edit);
    }
}
