package dev.sluice.domain.api.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Making a repair part of its pipeline. */
public final class RepairApi {
    public static final Endpoint<TrialRequest, Trial> TRY = Endpoint.post(
            "/pipelines/{pipeline}/repair-trials",
            "Try a repair, as it would be saved, on recent good records, and save nothing",
            TrialRequest.class,
            Trial.class);
    public static final Endpoint<Apply, Applied> APPLY = Endpoint.post(
            "/repairs",
            "Save a repair, replay a selection, and then resume the runs that failures have held",
            Apply.class,
            Applied.class);

    /** The most examples in a trial, of records that would fail and of those that would change. */
    public static final int EXAMPLES = 20;

    private RepairApi() {}

    public record TrialRequest(PipelineRef pipeline, JsonNode repair) {}

    /**
     * What a saved repair would do to recent records that pass today. A refusal to save has it as its {@code details}.
     *
     * @param steps the repair as it would be saved
     * @param limitedTo the fields for which steps run only if the field would otherwise fail
     * @param tried 0 if the pipeline has no recent good records
     * @param changed records that would still pass, but reach their targets otherwise
     * @param examples those that would fail come first
     */
    public record Trial(
            JsonNode steps, List<String> limitedTo, long tried, long changed, long failed, List<Affected> examples) {

        /** The trial for which saving, applying or approving was refused, if that was the reason. */
        public static Optional<Trial> of(Throwable refusal) {
            return refusal instanceof ApiException api && api.code() == ErrorCode.CONFLICT
                    ? Optional.ofNullable(api.details()).map(json -> Json.MAPPER.convertValue(json, Trial.class))
                    : Optional.empty();
        }

        /** Whether saving needs {@code force}. */
        public boolean affectsGoodRecords() {
            return changed + failed > 0;
        }

        public String describe() {
            if (tried == 0) {
                return "There were no recent good records to try the repair on.";
            }
            String all = String.format(Locale.ROOT, "%,d recent good record%s", tried, tried == 1 ? "" : "s");
            return affectsGoodRecords()
                    ? String.format(
                            Locale.ROOT, "Of %s, the repair would fail %,d and change %,d.", all, failed, changed)
                    : "The repair was tried on " + all + ", and changes none.";
        }
    }

    /**
     * A good record that the repair would change or fail, with its sensitive values hidden.
     *
     * @param label where the record comes from
     * @param before what it is made into today
     * @param after what it would be made into, or the record where it would fail
     * @param error why it would fail
     */
    public record Affected(
            String label,
            JsonNode before,
            JsonNode after,
            @Nullable String error) {}

    /**
     * The runs to resume are those that are held for their failures, within the selection's runs and file.
     *
     * @param baseVersion if it is not the current one, a conflict
     * @param force save although the repair changes or fails good records
     * @param note for a draft
     * @param requestId any unique text; a request that repeats it gets the same job
     */
    public record Apply(
            Selection selection,
            JsonNode repair,
            @Nullable Integer baseVersion,
            @Nullable Boolean force,
            @Nullable Integer ratePerSecond,
            @Nullable String note,
            @Nullable String requestId) {}

    /**
     * An admin's repair is saved. An analyst's waits as a draft: the failures are replayed with it, and the runs stay held.
     *
     * @param version the version that has the repair; null for a draft
     * @param heldRuns resumed by the runtime when the job has ended, unless it is cancelled or there is a {@code draft}
     */
    public record Applied(
            @Nullable Integer version,
            DraftApi.@Nullable Draft draft,
            Trial trial,
            ReplayApi.Job job,
            List<RunApi.Receipt> heldRuns) {

        /** What was saved, and what waits. */
        public String describe() {
            String runs =
                    heldRuns.size() == 1 ? heldRuns.getFirst().name() : "each of " + heldRuns.size() + " held runs";
            if (draft == null) {
                return "The repair is in version " + version + "."
                        + (heldRuns.isEmpty() ? "" : " The rest of " + runs + " is read when the replay has ended.");
            }
            return "The repair waits for an admin, and the failures are replayed with it now."
                    + (heldRuns.isEmpty() ? "" : " The rest of " + runs + " stays unread until the admin approves it.");
        }
    }
}
