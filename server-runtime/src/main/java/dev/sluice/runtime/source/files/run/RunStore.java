package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.min;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.failure.index.RunTotalsStore;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.conversions.Bson;

/**
 * Moves runs from state to state. Each change takes the run as its caller last saw it, and gives nothing if its status
 * or its fence has changed since: that is what keeps a stale activity, or a double click, from counting twice.
 */
public final class RunStore {
    static final String SENDER = "origin.sender";
    public static final Bson ACTIVE = in("status", Status.QUEUED, Status.RUNNING);

    private static final FindOneAndUpdateOptions AFTER =
            new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER);

    private final Mongo mongo;
    private final MongoCollection<Run> runs;
    private final RunFiles files;
    private final FileClaims claims;
    private final RunTotalsStore totals;

    public RunStore(Mongo mongo) {
        this.mongo = mongo;
        this.runs = mongo.database().getCollection("runs", Run.class);
        this.files = new RunFiles(mongo.database());
        this.claims = new FileClaims(mongo.database());
        this.totals = new RunTotalsStore(mongo.database());
        runs.createIndex(Indexes.ascending("triggers"));
        runs.createIndex(Indexes.ascending("tokens"));
        runs.createIndex(Indexes.descending("createdAt", "_id"));
        runs.createIndex(Indexes.descending("owner.pipelineId", "createdAt", "_id"));
        runs.createIndex(Indexes.ascending("status", "owner.pipelineId", "execution.queuedAt"));
        runs.createIndex(Indexes.ascending("status", "execution.endedAt"));
        runs.createIndex(
                Indexes.descending(SENDER, "createdAt", "_id"),
                new IndexOptions().partialFilterExpression(Filters.exists(SENDER)));
    }

    <T> T transaction(Function<ClientSession, T> work) {
        return mongo.transaction(work);
    }

    MongoCollection<Run> runs() {
        return runs;
    }

    RunFiles files() {
        return files;
    }

    public RunTotalsStore totals() {
        return totals;
    }

    public FileClaims claims() {
        return claims;
    }

    /** The run's object at this position; empty after the last. */
    public Optional<ObjectVersion> object(Run run, int number) {
        return number > 0 && !run.bulk() ? Optional.empty() : files.object(run.id(), number);
    }

    public List<ObjectVersion> objects(Run run) {
        return files.objects(run.id());
    }

    /** An object that some run names. */
    public Optional<ObjectVersion> objectById(String objectId) {
        return files.objectById(objectId);
    }

    /** Leaves the content to the run that has used {@code other}. False if that run has given way itself. */
    public boolean giveWay(Run run, ObjectVersion object, ObjectVersion other) {
        return mongo.transaction(session -> claims.giveWay(session, run, object, other));
    }

    public Optional<Run> find(String id) {
        return Optional.ofNullable(runs.find(eq(id)).first());
    }

    public Run require(String id) {
        return find(id).orElseThrow(() ->
                ApiException.notFound("There is no run " + Values.truncate(id, 80) + ". See: sluice runs list"));
    }

    public List<String> pipelinesWith(Bson someRuns) {
        return runs.distinct("owner.pipelineId", someRuns, String.class).into(new ArrayList<>());
    }

    long count(String pipelineId, Bson someRuns) {
        return runs.countDocuments(and(someRuns, eq("owner.pipelineId", pipelineId)));
    }

    public FindIterable<Run> oldest(String pipelineId, Bson someRuns) {
        return runs.find(and(someRuns, eq("owner.pipelineId", pipelineId))).sort(Sorts.ascending("execution.queuedAt"));
    }

    /** By object id, the runs that the object asked for or that read it, oldest first. */
    Map<String, List<Run>> ofObjects(ClientSession session, List<ObjectVersion> objects) {
        List<String> ids = objects.stream().map(ObjectVersion::id).toList();
        Map<String, List<String>> read = files.objectIdsByRun(session, ids);
        Map<String, List<Run>> found = new HashMap<>();
        runs.find(session, Filters.or(in("_id", read.keySet()), in("triggers", ids))).into(new ArrayList<>()).stream()
                .sorted(Comparator.comparing(Run::createdAt))
                .forEach(run -> Stream.concat(run.triggers().stream(), read.getOrDefault(run.id(), List.of()).stream())
                        .forEach(id -> found.computeIfAbsent(id, _ -> new ArrayList<>())
                                .add(run)));
        return found;
    }

    Map<String, List<Run>> ofObjects(List<ObjectVersion> objects) {
        try (ClientSession session = mongo.client().startSession()) {
            return ofObjects(session, objects);
        }
    }

    /** Takes the run over for an activity, unless that execution has ended. */
    public Optional<Run> begin(String id, int execution, int pipelineVersion, int revision, long tableRevision) {
        return begin(id, execution, pipelineVersion, revision, tableRevision, ACTIVE);
    }

    /** Takes the run only if no activity has it, so one that comes late cannot displace its own replacement. */
    public Optional<Run> beginQueued(String id, int execution, int pipelineVersion, int revision, long tableRevision) {
        return begin(id, execution, pipelineVersion, revision, tableRevision, eq("status", Status.QUEUED));
    }

    private Optional<Run> begin(
            String id, int execution, int pipelineVersion, int revision, long tableRevision, Bson status) {
        return Optional.ofNullable(runs.findOneAndUpdate(
                and(eq(id), eq("execution.number", execution), status),
                combine(
                        set("status", Status.RUNNING),
                        inc("execution.fence", 1L),
                        min("execution.pipelineVersion", pipelineVersion),
                        min("execution.tableRevision", tableRevision),
                        min("reading.revision", revision),
                        min("execution.startedAt", Instant.now())),
                AFTER));
    }

    public Optional<Run> reread(Run run) {
        return Optional.ofNullable(runs.find(unchanged(run)).first());
    }

    public Optional<Run> checkpoint(Run run, Checkpoint progress) {
        return change(run, advanceTo(run, progress));
    }

    /** A checkpoint between two objects of a bulk upload, with what the next one is compared to. */
    public Optional<Run> checkpoint(Run run, Checkpoint progress, ReadHistory.LastFile lastFile) {
        return change(run, combine(advanceTo(run, progress), set("reading.lastFile", Json.text(lastFile))));
    }

    public Optional<Run> finishFile(Run run, FileResult line, Checkpoint progress) {
        if (run.repeat().isChecking()) {
            return checkpoint(run, progress);
        }
        return change(
                run,
                advanceTo(run, progress),
                (session, _) ->
                        files.addLine(session, run.id(), run.progress().files().all(), line));
    }

    /** For the receipt, whatever the run's status. The same note is added once. */
    public void addNote(String runId, String note) {
        runs.updateOne(eq(runId), Updates.addToSet("notes", note));
    }

    public Optional<Run> recordInternalFailure(Run run) {
        return change(run, min("execution.troubleSince", Instant.now()));
    }

    Optional<Run> askToCancel(Run run) {
        return change(run, set("execution.cancelling", true));
    }

    /** Returns the id of the run that has the claim. */
    public String claim(Run run, ObjectVersion object) {
        return mongo.transaction(session -> claims.take(session, run.id(), run.pipelineId(), object));
    }

    public Optional<Run> end(Run run, RunOutcome ending) {
        if (ending.status() == Status.QUEUED) {
            return requeue(run, run.reading());
        }
        Repeat.Before before = run.repeat().before();
        if (ending.status() == Status.CANCELLED && run.repeat().isChecking() && before != null) {
            return new RepeatStore(this).restore(run, before);
        }
        boolean over = ending.status().hasEnded();
        Bson update = combine(
                set("status", ending.status()),
                set("hold", ending.hold()),
                set("duplicateOf", ending.duplicateOf()),
                set("reason", ending.reasonFor(run)),
                RepeatStore.ended(ending),
                set(
                        "reading",
                        ending.question() == null
                                ? run.reading()
                                : run.reading().asking(ending.question(), run.position())),
                set("execution.endedAt", over ? Instant.now() : null));
        boolean mayHoldUnusedClaims = run.bulk() || run.progress().counts().delivered() == 0;
        return over && mayHoldUnusedClaims ? change(run, update, claims::release) : change(run, update);
    }

    /** Queues the next execution from the checkpoint, with the same limits and options. */
    public Optional<Run> requeue(Run run, RunReading reading) {
        return requeue(run, false, run.execution().limited(), FileOptions.DETECT, reading);
    }

    /** Queues the next execution, from the checkpoint or from the start. */
    Optional<Run> requeue(Run run, boolean fromStart, boolean limited, FileOptions options, RunReading reading) {
        boolean checking = run.repeat().isChecking();
        boolean repeats = run.execution().repeats()
                || (fromStart && run.progress().counts().read() > 0);
        // In an outage, or while the run is at work, a target may have rows that are not counted yet.
        boolean readNothing = !repeats
                && run.progress().counts().read() == 0
                && run.hold() != RunApi.Hold.OUTAGE
                && run.status() != Status.RUNNING;
        Bson update = combine(
                set("status", Status.QUEUED),
                set("reading", reading.restarted(fromStart || checking, readNothing)),
                unset("hold"),
                unset("reason"),
                set("options", Json.text(options.withDefaults(run.fileOptions()))),
                set(
                        "execution",
                        run.execution()
                                .next(run.hold(), limited, repeats, fromStart || checking ? List.of() : run.parts())),
                checking ? RepeatStore.checkAnew(run) : set("progress", fromStart ? Checkpoint.START : run.progress()));
        return fromStart && !checking
                ? change(run, update, (session, _) -> {
                    files.keepObjects(session, run.id());
                    files.clearLines(session, run.id());
                })
                : change(run, update);
    }

    Optional<Run> change(Run run, Bson update) {
        return Optional.ofNullable(runs.findOneAndUpdate(unchanged(run), update, AFTER));
    }

    Optional<Run> change(Run run, Bson update, BiConsumer<ClientSession, Run> with) {
        return mongo.transaction(session -> {
            Optional<Run> changed = Optional.ofNullable(runs.findOneAndUpdate(session, unchanged(run), update, AFTER));
            changed.ifPresent(after -> with.accept(session, after));
            return changed;
        });
    }

    private static Bson advanceTo(Run run, Checkpoint progress) {
        return combine(
                set(run.repeat().isChecking() ? RepeatStore.CHECKED : "progress", progress),
                unset("execution.troubleSince"));
    }

    static Bson unchanged(Run run) {
        return and(
                eq(run.id()),
                eq("status", run.status()),
                eq("execution.fence", run.execution().fence()));
    }
}
