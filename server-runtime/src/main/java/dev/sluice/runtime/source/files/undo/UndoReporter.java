package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.api.UndoApi;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gathers what an {@link UndoReport} compares. Thread-safe.
 *
 * @param sent gives for a run's id how many of its rows each HTTP or Slack target has had, by target id
 */
public record UndoReporter(RunStore runs, LoadRemover remover, Function<String, Map<String, Long>> sent) {

    UndoReport of(Run run) {
        return UndoReport.of(run, runs, remover.pipelines(), sent.apply(run.id()));
    }

    /** Asks the targets for the rows of the run that their connectors no longer lead to. */
    public List<Repeat.Stayed> outOfReach(Run run) throws InterruptedException {
        UndoReport report = of(run);
        List<LoadRemover.Removal> removals =
                remover.preview(run.pipelineId(), run.loads().notTakenBack());
        Set<String> unnoted = removals.stream()
                .filter(removal -> removal.result().unnoted() != null)
                .map(removal -> removal.place().targetId())
                .collect(Collectors.toSet());
        return report.partsOutOfReach(report.preview(removals, 0, _ -> List.of()))
                .filter(part -> !unnoted.contains(part.target()))
                .map(part -> new Repeat.Stayed(
                        Repeat.Stayed.Cause.OUT_OF_REACH,
                        Objects.requireNonNull(report.targets().get(part.target()))
                                        .connector() + " of the target " + part.target(),
                        part.notUndone()))
                .toList();
    }

    /** Asks the targets for the id of one that has rows of the run which an undo would not find. */
    public Optional<String> targetOutOfReach(Run run) throws InterruptedException {
        UndoReport report = of(run);
        UndoApi.Undo preview =
                report.preview(remover.preview(run.pipelineId(), run.loads().notTakenBack()), 0, _ -> List.of());
        return report.partsOutOfReach(preview).map(UndoApi.TargetUndo::target).findFirst();
    }
}
