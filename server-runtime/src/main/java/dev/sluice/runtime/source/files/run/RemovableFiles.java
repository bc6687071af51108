package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.in;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Tells which raw files no run needs any more. Runs and claims outlive their files, so nothing is loaded again because
 * a file has gone. Any number of processes may ask at once.
 */
public record RemovableFiles(RunStore store, OpenFailures failures) {
    private static final String NOTE = "Retention has removed files of this run from the raw bucket.";

    /** Whether a record that failed in a run is still open, or being replayed. */
    @FunctionalInterface
    public interface OpenFailures {
        boolean anyOf(String pipelineId, String runId);
    }

    /** Those that some run has loaded, and whose every run was read whole before the cutoff and has no open failure. */
    public List<ObjectVersion> among(List<ObjectVersion> versions, Instant cutoff) {
        Map<String, Boolean> finished = new HashMap<>();
        Map<String, List<Run>> users = store.transaction(session -> users(session, versions));
        return whoseRuns(
                versions,
                users,
                run -> finished.computeIfAbsent(
                        run.id(), id -> readWhole(run, cutoff) && !failures.anyOf(run.pipelineId(), id)));
    }

    /** Of the files that {@link #among} gave, those that no run has taken up meanwhile. None can from now on, so they may be removed. */
    public List<ObjectVersion> markRemoved(List<ObjectVersion> unneeded, Instant cutoff) {
        return store.transaction(session -> {
            Map<String, List<Run>> users = users(session, unneeded);
            List<ObjectVersion> still = whoseRuns(unneeded, users, run -> readWhole(run, cutoff));
            List<String> ids = still.stream().map(ObjectVersion::id).toList();
            List<String> runIds = ids.stream()
                    .flatMap(id -> users.getOrDefault(id, List.of()).stream())
                    .map(Run::id)
                    .distinct()
                    .toList();
            store.files().markRemoved(session, ids);
            store.runs().updateMany(session, in("_id", runIds), Updates.addToSet("notes", NOTE));
            return still;
        });
    }

    /** For a file that was given up and that the store will not remove: runs may read it again. */
    public void unmarkRemoved(ObjectVersion version) {
        store.transaction(session -> {
            store.files().unmarkRemoved(session, version.id());
            List<String> whole = users(session, List.of(version)).getOrDefault(version.id(), List.of()).stream()
                    .map(Run::id)
                    .filter(id -> !store.files().anyRemoved(session, id))
                    .toList();
            return store.runs().updateMany(session, in("_id", whole), Updates.pull("notes", NOTE));
        });
    }

    /** Whether the run can no longer be repeated, as a file of it is removed, and no longer be taken back. */
    public boolean isFinal(String runId) {
        return store.find(runId).filter(run -> run.loads().gap() != null).isPresent()
                && store.transaction(session -> store.files().anyRemoved(session, runId));
    }

    /** By object id, the runs that read it or that it asked for. A rejected run does not count as having read the file. */
    private Map<String, List<Run>> users(ClientSession session, List<ObjectVersion> versions) {
        Map<String, List<Run>> users = store.ofObjects(session, versions);
        users.values().forEach(list -> list.removeIf(Run::wasRejectedUnread));
        users.values().removeIf(List::isEmpty);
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
        boolean loaded = (run.status() == Status.SUCCEEDED || run.status() == Status.PARTIAL) && run.reason() == null;
        return (loaded || run.status() == Status.UNDONE) && ended != null && ended.isBefore(cutoff);
    }
}
