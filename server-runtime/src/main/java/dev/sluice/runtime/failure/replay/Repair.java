package dev.sluice.runtime.failure.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import dev.sluice.runtime.failure.log.LoggedMessages;
import dev.sluice.runtime.work.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a person changes before records run again. A preview and a replay apply it alike. */
record Repair(List<Step> steps, @Nullable Edit edit) {
    private static final int LARGEST_MIB = 4;

    /** Refuses what cannot be used, with an {@code ApiException} or a {@code FlawedException}. */
    static Repair of(
            Selection selection,
            @Nullable JsonNode steps,
            @Nullable Edit edit,
            SaltStore salts,
            LivePipeline pipeline) {
        if (Json.bytes(Arrays.asList(steps, edit)).length > LARGEST_MIB << 20) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "A repair and an edit can hold " + LARGEST_MIB + " MiB. Change a larger record with repair steps.");
        }
        if (edit != null) {
            check(selection, edit);
        }
        List<Step> parsed = steps == null
                ? List.of()
                : Steps.parseRepair(salts.reveal(pipeline.ids().projectId(), steps));
        if (parsed.stream().anyMatch(step -> KeySteps.keepFirst(step).isPresent())) {
            throw ApiException.invalid(KeySteps.ONLY_IN_PREPARE);
        }
        return new Repair(parsed, edit);
    }

    Message applyTo(Message message) {
        Message repaired = message.withRepair(steps);
        if (edit == null) {
            return repaired;
        }
        return edit.record() instanceof ObjectNode record
                ? LoggedMessages.withRecord(repaired, record)
                : LoggedMessages.withText(repaired, Objects.requireNonNull(edit.text()));
    }

    private static void check(Selection selection, Edit edit) {
        if (selection.ids() == null || selection.ids().size() != 1) {
            throw ApiException.invalid(
                    "An edit replaces one record. Select exactly one failure by its id, or use repair steps for many.");
        }
        // An edit that was stored without a record comes back with a JSON null in its place.
        JsonNode record = edit.record() == null || edit.record().isNull() ? null : edit.record();
        if ((record == null) == (edit.text() == null)) {
            throw ApiException.invalid("An edit needs either a record or the text of a row, and not both.");
        }
        if (record != null && !record.isObject()) {
            throw ApiException.invalid("The edited record is " + Values.kind(record) + ". Write it as a JSON object.");
        }
        if (record != null && Json.depth(record) > Json.MAX_RECORD_DEPTH) {
            throw ApiException.invalid(
                    "The edited record is nested more than " + Json.MAX_RECORD_DEPTH + " levels deep. Flatten it.");
        }
    }
}
