package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.or;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells which raw files no run needs any more. Runs and claims outlive their files, so nothing is loaded again because
 * a file has gone. Any number of processes may ask at once.
 */
public final class RemovableFiles {
    private static final String NOTE = "Retention has removed files of this run from the raw bucket.";

    private final Mongo mongo;
    private final MongoCollection<Run> runs;
    private final RunFiles files;
    private final OpenFailures failures;

    /** Whether a record that failed in a run is still open, or being replayed. */
    @FunctionalInterface
    public interface OpenFailures {
        boolean anyOf(String pipelineId, String runId);
    }

    public RemovableFiles(Mongo mongo, OpenFailures failures) {
        this.mongo = mongo;
        this.runs = mongo.database().getCollection(RunStore.COLLECTION, Run.class);
        this.files = new RunFiles(mongo.database());
        this.failures = failures;
    }

    /** Those that some run has loaded, and whose every run was read whole before the cutoff and has no open failure. */
    public List<ObjectVersion> among(List<ObjectVersion> versions, Instant cutoff) {
        Map<String, Boolean> settled = new HashMap<>();
        Map<String, List<Run>> users = mongo.transaction(session -> users(session, versions));
        return whoseRuns(
                versions,
                users,
                run -> settled.computeIfAbsent(
                        run.id(), id -> readWhole(run, cutoff) && !failures.anyOf(run.pipelineId(), id)));
    }

    /** Of spent files, those that no run has taken up meanwhile. None can from now on, so they may be removed. */
    public List<ObjectVersion> markRemoved(List<ObjectVersion> spent, Instant cutoff) {
        return mongo.transaction(session -> {
            Map<String, List<Run>> users = users(session, spent);
            List<ObjectVersion> still = whoseRuns(spent, users, run -> readWhole(run, cutoff));
            List<String> ids = still.stream().map(ObjectVersion::id).toList();
            List<String> runIds = ids.stream()
                    .flatMap(id -> users.getOrDefault(id, List.of()).stream())
                    .map(Run::id)
                    .distinct()
                    .toList();
            files.markRemoved(session, ids);
            runs.updateMany(session, in("_id", runIds), Updates.addToSet("notes", NOTE));
            return still;
        });
    }

    /** For a file that was given up and that the store will not remove: runs may read it again. */
    public void unmarkRemoved(ObjectVersion version) {
        mongo.transaction(session -> {
            files.unmarkRemoved(session, version.id());
            List<String> whole = users(session, List.of(version)).getOrDefault(version.id(), List.of()).stream()
                    .map(Run::id)
                    .filter(id -> !files.anyRemoved(session, id))
                    .toList();
            return runs.updateMany(session, in("_id", whole), Updates.pull("notes", NOTE));
        });
    }

    /** By object id, the runs that read it or that it asked for. An attempt that came to nothing is no use of it. */
    private Map<String, List<Run>> users(ClientSession session, List<ObjectVersion> versions) {
        List<String> ids = versions.stream().map(ObjectVersion::id).toList();
        Map<String, List<String>> read = new HashMap<>();
        files.byObjectIds(session, ids)
                .forEach(member -> read.computeIfAbsent(member.runId(), _ -> new ArrayList<>())
                        .add(member.objectId()));
        Map<String, List<Run>> users = new HashMap<>();
        for (Run run : runs.find(session, or(in("_id", read.keySet()), in("triggers", ids)))
                .into(new ArrayList<>())) {
            if (!run.wasRejectedUnread()) {
                Stream.concat(run.triggers().stream(), read.getOrDefault(run.id(), List.of()).stream())
                        .forEach(id -> users.computeIfAbsent(id, _ -> new ArrayList<>())
                                .add(run));
            }
        }
        return users;
    }

    private static List<ObjectVersion> whoseRuns(
            List<ObjectVersion> versions, Map<String, List<Run>> users, Predicate<Run> done) {
        return versions.stream()
                .filter(version -> {
                    List<Run> its = users.get(version.id());
                    return its != null && its.stream().allMatch(done);
                })
                .toList();
    }

    /** A partial run has a reason if one of its files could not be read, whose records are then nowhere else. */
    private static boolean readWhole(Run run, Instant cutoff) {
        Instant ended = run.execution().endedAt();
        return (run.status() == Status.SUCCEEDED || run.status() == Status.PARTIAL)
                && run.reason() == null
                && ended != null
                && ended.isBefore(cutoff);
    }
}
