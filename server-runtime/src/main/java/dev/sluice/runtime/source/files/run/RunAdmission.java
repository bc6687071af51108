package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * Turns requests into runs. The claim, the list of objects and the queued run are one transaction, and whatever is queued
 * gets a workflow, so a crash at any point loses nothing and doubles nothing. Thread-safe.
 *
 * @param queued gets the id of a pipeline that may have a new run
 */
public record RunAdmission(RunStore store, Consumer<String> queued) {

    /** By object id, the run of each of these versions that has asked for one by its name. */
    public Map<String, String> runsTriggeredBy(Collection<ObjectVersion> versions) {
        Map<String, String> found = new HashMap<>();
        if (!versions.isEmpty()) {
            store.runs()
                    .find(
                            in(
                                    "triggers",
                                    versions.stream().map(ObjectVersion::id).toList()),
                            Document.class)
                    .projection(Projections.include("triggers"))
                    .forEach(run ->
                            run.getList("triggers", String.class).forEach(id -> found.put(id, run.getString("_id"))));
        }
        return found;
    }

    /** Admits a request that an object's name makes. A repeat changes nothing; a file that has a run joins it. Returns the run's id. */
    public String offer(RunRequest request) {
        try {
            return admit(List.of(request), session -> offer(session, request));
        } catch (RemovedFileException e) {
            return offer(request.refused(Objects.requireNonNull(e.getMessage())));
        }
    }

    /** As if each were offered in turn, but in one transaction. */
    public void offerAll(List<RunRequest> requests) {
        if (!requests.isEmpty()) {
            try {
                admit(
                        requests,
                        session -> requests.stream()
                                .map(request -> offer(session, request))
                                .toList());
            } catch (RemovedFileException e) {
                // Nothing was written. Alone, the removed file is refused and the others go on.
                requests.forEach(this::offer);
            }
        }
    }

    /** Admits a request that a person makes. It takes the place of a rejected attempt; if the file has a run, it is a conflict. */
    public String createOrConflict(RunRequest request) {
        return admit(List.of(request), session -> {
            Run before =
                    store.runs().find(session, eq(request.origin().runId())).first();
            if (before != null && !before.wasRejectedUnread()) {
                throw taken(request, before.id());
            }
            String holder = claim(session, request);
            if (!holder.equals(request.origin().runId()) && request.work() instanceof RunRequest.SingleFile) {
                throw taken(request, holder);
            }
            return open(session, request, holder, before);
        });
    }

    /**
     * Creates the runs of objects that a pull has just stored, and that nothing can have claimed yet. They are queued by
     * their objects' times. The caller commits, and then tells {@link #queued}.
     */
    public void createPulled(ClientSession session, List<RunRequest> requests) {
        if (!requests.isEmpty()) {
            List<Run> runs = requests.stream()
                    .map(request -> newRun(
                            session, request, null, request.origin().object().time()))
                    .toList();
            store.claims().takeNew(session, runs);
            store.files().addNew(session, runs);
            store.runs().insertMany(session, runs);
        }
    }

    private <T> T admit(List<RunRequest> requests, Function<ClientSession, T> work) {
        T result = store.transaction(work);
        requests.stream()
                .flatMap(request -> Stream.ofNullable(request.pipeline()))
                .map(LivePipeline::id)
                .forEach(queued);
        return result;
    }

    private String offer(ClientSession session, RunRequest request) {
        Run known = store.runs()
                .find(session, eq("triggers", request.origin().object().id()))
                .first();
        if (known != null) {
            return known.id();
        }
        String holder = claim(session, request);
        return holder.equals(request.origin().runId()) || !(request.work() instanceof RunRequest.SingleFile)
                ? open(session, request, holder, null)
                : join(session, request, holder);
    }

    private String claim(ClientSession session, RunRequest request) {
        String runId = request.origin().runId();
        return switch (request.work()) {
            case RunRequest.SingleFile one ->
                store.claims()
                        .take(
                                session,
                                runId,
                                Objects.requireNonNull(request.pipeline()).id(),
                                one.object());
            case RunRequest.Directory directory -> store.claims().takeDirectory(session, runId, directory.path());
            case RunRequest.Refused _ -> runId;
        };
    }

    private String open(ClientSession session, RunRequest wanted, String holder, @Nullable Run before) {
        String id = wanted.origin().runId();
        RunRequest request = holder.equals(id)
                ? wanted
                : wanted.refused("The bulk directory " + wanted.file() + " was already used, by the run " + holder
                        + ". Put each bulk upload in a new directory.");
        Run run = newRun(session, request, before, Instant.now());
        store.files().setObjects(session, id, request.objects());
        if (before != null) {
            store.files().clearLines(session, id);
        }
        store.runs().replaceOne(session, eq(id), run, new ReplaceOptions().upsert(true));
        return id;
    }

    private Run newRun(ClientSession session, RunRequest request, @Nullable Run before, Instant now) {
        String id = request.origin().runId();
        // A pulled file's key tells neither its source nor its whole name.
        Run pulled = before != null && before.origin().source() != null ? before : null;
        String refusal = request.work() instanceof RunRequest.Refused(String reason) ? reason : null;
        String doubt = request.work() instanceof RunRequest.Directory directory ? directory.doubt() : null;
        Run.Owner owner = request.pipeline() == null ? null : Run.Owner.of(request.pipeline());
        Run.Execution execution =
                before == null ? Run.Execution.first(now) : before.execution().next(null, true, false, List.of());
        List<String> tokens = Stream.concat(
                        before == null ? Stream.empty() : before.tokens().stream(), request.tokens().stream())
                .distinct()
                .toList();
        List<String> triggers = request.origin().sentTo() == null
                ? List.of(request.origin().object().id())
                : List.of();
        // An answer with which the file was opened and rejected may be the cause, so it is not kept.
        RunReading earlier =
                before == null || before.execution().startedAt() != null ? RunReading.NEW : before.reading();
        return new Run(
                id,
                pulled == null ? request.origin() : pulled.origin(),
                before == null ? triggers : before.triggers(),
                request.file(),
                pulled == null ? request.name() : pulled.name(),
                request.work() instanceof RunRequest.Directory,
                request.objects().stream().mapToLong(ObjectVersion::size).sum(),
                owner,
                tokens,
                refusal == null ? reusedTokenNotes(session, id, owner, tokens) : List.of(),
                Json.text(request.options()
                        .own()
                        .withDefaults(before == null ? FileOptions.DETECT : before.fileOptions())),
                earlier.answered(request.options(), Run.hasSeveralFiles(request.file()), Checkpoint.START),
                before == null ? now : before.createdAt(),
                refusal != null ? Status.REJECTED : doubt != null ? Status.HELD : Status.QUEUED,
                doubt == null ? null : RunApi.Hold.AMBIGUITY,
                refusal != null ? refusal : doubt,
                null,
                RunLoads.first(id, refusal == null ? request.pipeline() : null),
                refusal == null ? execution : execution.ended(now),
                Checkpoint.START,
                Repeat.replacing(
                        before == null
                                ? request.options().replaces()
                                : before.repeat().replaces()));
    }

    private String join(ClientSession session, RunRequest request, String runId) {
        Run run = Objects.requireNonNull(store.runs().find(session, eq(runId)).first(), runId);
        ObjectVersion trigger = request.origin().object();
        List<String> tokens = request.tokens().stream()
                .filter(token -> !run.tokens().contains(token))
                .toList();
        List<String> notes = new ArrayList<>(reusedTokenNotes(session, runId, run.owner(), tokens));
        notes.add(trigger.key() + " also asked for " + run.name()
                + (tokens.isEmpty() ? "" : ", with the publisher token " + String.join(" and ", tokens))
                + ". One version of a file is loaded once.");
        store.runs()
                .updateOne(
                        session,
                        eq(runId),
                        Updates.combine(
                                Updates.addToSet("triggers", trigger.id()),
                                Updates.addEachToSet("tokens", tokens),
                                Updates.addEachToSet("notes", notes)));
        return runId;
    }

    private List<String> reusedTokenNotes(
            ClientSession session, String runId, Run.@Nullable Owner owner, List<String> tokens) {
        List<String> notes = new ArrayList<>();
        for (String token : tokens) {
            Run other = owner == null
                    ? null
                    : store.runs()
                            .find(
                                    session,
                                    and(
                                            eq("tokens", token),
                                            eq("owner.projectId", owner.projectId()),
                                            ne("_id", runId),
                                            ne("status", Status.REJECTED)))
                            .first();
            if (other != null) {
                notes.add("The publisher token " + token + " is reused: the run " + other.id()
                        + " already has it. That does not keep a file from loading.");
            }
        }
        return notes;
    }

    private static ApiException taken(RunRequest request, String runId) {
        return ApiException.conflict("This version of " + request.file() + " already has the run " + runId
                + " in this pipeline. To read it once more, run that one again.");
    }
}
