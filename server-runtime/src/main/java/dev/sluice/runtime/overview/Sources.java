package dev.sluice.runtime.overview;

import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.runtime.failure.Standings;
import dev.sluice.runtime.ingest.Waiting;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.run.RunBoard;
import dev.sluice.runtime.traffic.Traffic;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Where the figures come from. */
public record Sources(Pipelines pipelines, Traffic traffic, Waiting waiting, RunBoard runs, Standings failures) {

    /** By the id of each pipeline that has one. */
    Map<String, Backlog> backlogs() {
        Map<String, Backlog> backlogs = new HashMap<>();
        waiting.piles().forEach((id, pile) -> backlogs.put(id, new Backlog(pile.events(), 0, pile.oldest())));
        for (RunBoard.Brief run : runs.active()) {
            backlogs.merge(owner(run), new Backlog(0, 1, run.execution().queuedAt()), Backlog::plus);
        }
        return backlogs;
    }

    /** By the id of each pipeline that has any. */
    Map<String, Long> heldRuns() {
        return runs.held().stream().collect(Collectors.groupingBy(Sources::owner, Collectors.counting()));
    }

    private static String owner(RunBoard.Brief run) {
        return Objects.requireNonNull(run.pipelineId(), "Only a rejected run has no pipeline");
    }
}
