package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * One attempt to deliver some records.
 *
 * @param workflow the first part of its logs' activity names, such as {@code FileWorkflow}
 * @param id the same however often a batch is retried, and new when a person sends the records again
 */
public record Attempt(LivePipeline pipeline, String workflow, String workflowId, String id) {
    /** A file run's attempts are named by the run's id, a dot and a number. No other attempt's id has a dot. */
    public static Optional<String> runOf(String attemptId) {
        int dot = attemptId.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : Optional.of(attemptId.substring(0, dot));
    }

    /** One log for each path that failed. */
    public List<FailureLog> logs(MessageResult processed) {
        return processed.failures().stream()
                .map(failed -> log(processed, failed))
                .toList();
    }

    /** Such as {@code FileWorkflow-transform}. */
    public String activityName(Stage stage) {
        return workflow + "-" + stage.code();
    }

    private FailureLog log(MessageResult processed, Outcome.Failed failed) {
        Message message = processed.message();
        Problem problem = failed.problem();
        FailureLog.Source source = message.source();
        PipelineIds ids = pipeline.ids();
        return new FailureLog(
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                ids.organisationId(),
                ids.projectId(),
                ids.pipelineId(),
                message.id(),
                message.content().original(),
                failed.current(),
                new FailureLog.ErrorInfo(
                        problem.message(),
                        problem.type().name(),
                        stack(failed),
                        (source == null ? "" : source.shortName() + " line " + source.line() + ": ")
                                + problem.description()),
                new FailureLog.Context(
                        FailureLog.FORMAT_VERSION,
                        failed.stage(),
                        failed.nodeId(),
                        failed.route(),
                        failed.branch(),
                        problem.field(),
                        problem.value(),
                        problem.cause(),
                        problem.parts(),
                        pipeline.version(),
                        workflowId,
                        id,
                        message.metadata(),
                        processed.history().delivered(),
                        processed.history().undelivered(),
                        source),
                null);
    }

    /** The record's way through the pipeline, innermost first, and then the exception behind it if there was one. */
    private String stack(Outcome.Failed failed) {
        Problem problem = failed.problem();
        var stack = new StringJoiner("\n\tat ");
        stack.add(problem.type() + ": " + problem.message());
        stack.add(failed.stage().code() + (failed.branch() == null ? "" : " " + failed.branch()));
        failed.route().reversed().forEach(node -> stack.add("node " + node));
        stack.add("pipeline " + pipeline.ref() + ", version " + pipeline.version());
        stack.add(workflow + " " + workflowId);
        return stack + (problem.stack() == null ? "" : FailureLog.ErrorInfo.CAUSED_BY + problem.stack());
    }
}
