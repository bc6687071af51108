package dev.sluice.desktop.feature.files.repeat;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What loading in a run's place does at each target of the pipeline's current version.
 *
 * @param unrecallable the targets that cannot take a delivery back, such as HTTP and Slack
 */
record RepeatPlan(List<String> sentences, List<String> unrecallable) {
    /** Blocks while it asks the runtime. A file that names no pipeline has no targets. */
    static RepeatPlan load(AdminApi api, Receipt run) {
        if (run.pipeline() == null || run.status() == Status.REJECTED) {
            return new RepeatPlan(List.of(), List.of());
        }
        PipelineDetail saved = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(run.pipeline()));
        Map<String, Target> targets = new TreeMap<>(
                Pipeline.parse(saved.definition(), saved.connectors()).targets());
        return new RepeatPlan(
                targets.entrySet().stream()
                        .map(target -> target.getKey() + ": " + sentence(run, target.getKey(), target.getValue()))
                        .toList(),
                targets.keySet().stream()
                        .filter(id -> !Objects.requireNonNull(targets.get(id)).can(Capability.UNDO))
                        .toList());
    }

    private static String sentence(Receipt run, String id, Target target) {
        TargetCounts counts = run.targets().get(id);
        if (!target.can(Capability.UNDO)) {
            return "What was sent cannot be taken back. Only records that it has not had are sent.";
        }
        if (!run.undoable()) {
            return "This run cannot be undone, so its rows stay. "
                    + (target.options().keys().isEmpty()
                            ? "Only records that were never there are added."
                            : "A record that is loaded replaces the row with its key.");
        }
        if (run.status() == Status.UNDONE || counts == null) {
            return "The records are loaded. This run has none there now.";
        }

        String records = Formats.count(counts.inserted() + counts.replaced(), "record");
        return target.options().keys().isEmpty()
                ? "Takes out this run's " + records + ", and then loads the file."
                : "Updates the rows of this run's " + records
                        + " in place, and takes back those that no longer come. Rows that were changed since stay.";
    }
}
