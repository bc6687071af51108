package dev.sluice.runtime.source.files.undo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.work.StaleWorkerException;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Moves a run's undo from state to state. Each change takes the run as its caller last saw it, and the run's fence keeps
 * a stale activity or a double click from writing. Thread-safe.
 */
final class UndoStore implements WorkflowLauncher.StoredWork {
    private static final String FENCE = "execution.fence";
    private static final String ROUND = "loads.undo.round";
    private static final String PAUSED = "loads.undo.paused";
    private static final String REPORT = "loads.undo.report";
    private static final Bson AT_WORK = and(eq("status", Status.UNDOING), eq(PAUSED, false));
    private static final FindOneAndUpdateOptions AFTER =
            new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER);

    private final MongoCollection<Run> runs;

    UndoStore(Mongo mongo) {
        this.runs = mongo.database().getCollection("runs", Run.class);
    }

    @Override
    public List<String> scan() {
        return runs.distinct("owner.pipelineId", AT_WORK, String.class).into(new ArrayList<>());
    }

    @Override
    public List<Workflows.Start> due(LivePipeline pipeline) {
        return runs.find(and(AT_WORK, eq("owner.pipelineId", pipeline.id())))
                .map(run -> new UndoWorkflow.Round(run.id(), job(run).round()))
                .map(round -> new Workflows.Start(UndoWorkflow.NAME, round.workflowId(), round))
                .into(new ArrayList<>());
    }

    /** Fixes the loads to take back. From here on no load is added to the run until the undo has ended. */
    Optional<Run> start(Run run, UndoApi.Undo report) {
        RunLoads.Undo last = run.loads().undo();
        var job = new RunLoads.Undo(
                run.execution().fence() + 1,
                false,
                run.status(),
                run.loads().notTakenBack(),
                run.execution().queuedAt(),
                last != null && last.isOf(run.execution()) ? last.accountedFor() : "{}",
                Json.text(report));
        return change(
                and(unchanged(run), eq("loads.live", run.loads().live())),
                combine(
                        set("status", Status.UNDOING),
                        inc(FENCE, 1L),
                        RunLoads.nextGeneration(),
                        set("loads.undo", job)));
    }

    Optional<Run> resume(Run run, UndoApi.Undo report) {
        return change(
                unchanged(run),
                combine(
                        inc(FENCE, 1L),
                        set(ROUND, run.execution().fence() + 1),
                        set(PAUSED, false),
                        set(REPORT, Json.text(report))));
    }

    /** Takes the undo over for an activity, unless that round has ended. */
    Optional<Run> begin(UndoWorkflow.Round round) {
        return change(and(eq(round.runId()), AT_WORK, eq(ROUND, round.number())), inc(FENCE, 1L));
    }

    void report(Run run, UndoApi.Undo report) {
        write(run, combine(set(REPORT, Json.text(report)), set(PAUSED, report.status() == UndoApi.Status.PAUSED)));
    }

    /** {@code accountedFor} is null if the run's deliveries are still to be taken back. */
    void end(
            Run run,
            Status status,
            @Nullable String reason,
            UndoApi.Undo report,
            @Nullable Map<String, Long> accountedFor) {
        write(
                run,
                combine(
                        set("status", status),
                        set("reason", reason),
                        status == Status.UNDONE ? combine(unset("repeat.phase"), unset("repeat.before")) : combine(),
                        set(REPORT, Json.text(report)),
                        set(
                                "loads.undo.accountedFor",
                                accountedFor == null ? job(run).accountedFor() : Json.text(accountedFor)),
                        Updates.max("loads.usedAt", Instant.now())));
    }

    static RunLoads.Undo job(Run run) {
        return Objects.requireNonNull(run.loads().undo(), run.id());
    }

    private void write(Run run, Bson update) {
        var _ = change(unchanged(run), update).orElseThrow(StaleWorkerException::new);
    }

    private Optional<Run> change(Bson filter, Bson update) {
        return Optional.ofNullable(runs.findOneAndUpdate(filter, update, AFTER));
    }

    private static Bson unchanged(Run run) {
        return and(
                eq(run.id()),
                eq("status", run.status()),
                eq(FENCE, run.execution().fence()));
    }
}
