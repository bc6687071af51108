package dev.sluice.desktop.feature.failures.common;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.json.JsonDiff;
import dev.sluice.desktop.ui.json.JsonText;

/** A record before and after, prepared for a {@link RecordComparison}. For a large one, do this off the UI thread. */
public record ComparedRecords(
        JsonNode original, JsonNode changed, JsonText left, JsonText right, JsonDiff differences) {
    /** {@code original} is text for a row that could not be read. */
    public static ComparedRecords of(JsonNode original, JsonNode changed) {
        JsonDiff differences = JsonDiff.between(original, original.isTextual() ? original : changed);
        return new ComparedRecords(original, changed, JsonText.of(original), JsonText.of(changed), differences);
    }
}
