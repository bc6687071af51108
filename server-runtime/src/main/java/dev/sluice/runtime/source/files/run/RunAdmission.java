package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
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
 * Turns drafts into runs. The claim, the list of objects and the queued run are one transaction, and the {@link
 * RunLauncher} starts whatever is queued, so a crash at any point loses nothing and doubles nothing. Thread-safe.
 */
public final class RunAdmission {
    private final Mongo mongo;
    private final MongoCollection<Run> runs;
    private final RunFiles files;
    private final FileClaims claims;
    private final Consumer<String> queued;

    /** {@code queued} gets the id of a pipeline that may have a new run. */
    RunAdmission(Mongo mongo, RunFiles files, FileClaims claims, Consumer<String> queued) {
        this.mongo = mongo;
        this.runs = mongo.database().getCollection(RunStore.COLLECTION, Run.class);
        this.files = files;
        this.claims = claims;
        this.queued = queued;
    }

    /** By object id, the run of each of these versions that has asked for one by its name. */
    public Map<String, String> runsTriggeredBy(Collection<ObjectVersion> versions) {
        Map<String, String> found = new HashMap<>();
        if (!versions.isEmpty()) {
            runs.find(in("triggers", versions.stream().map(ObjectVersion::id).toList()), Document.class)
                    .projection(Projections.include("triggers"))
                    .forEach(run ->
                            run.getList("triggers", String.class).forEach(id -> found.put(id, run.getString("_id"))));
        }
        return found;
    }

    /** For what a name asks. A repeat changes nothing; a file that has a run joins it. Returns the run's id. */
    public String offer(RunRequest draft) {
        try {
            return admit(List.of(draft), session -> offer(session, draft));
        } catch (RemovedFileException e) {
            return offer(draft.refused(Objects.requireNonNull(e.getMessage())));
        }
    }

    /** As if each were offered in turn, but in one transaction. */
    public void offerAll(List<RunRequest> drafts) {
        if (!drafts.isEmpty()) {
            try {
                admit(
                        drafts,
                        session -> drafts.stream()
                                .map(draft -> offer(session, draft))
                                .toList());
            } catch (RemovedFileException e) {
                // Nothing was written. Alone, the removed file is refused and the others go on.
                drafts.forEach(this::offer);
            }
        }
    }

    /** For what a person asks. It takes the place of a rejected attempt; if the file has a run, it is a conflict. */
    public String createOrConflict(RunRequest draft) {
        return admit(List.of(draft), session -> {
            Run before = runs.find(session, eq(draft.origin().runId())).first();
            if (before != null && !before.wasRejectedUnread()) {
                throw taken(draft, before.id());
            }
            String holder = claim(session, draft);
            if (!holder.equals(draft.origin().runId()) && draft.work() instanceof RunRequest.SingleFile) {
                throw taken(draft, holder);
            }
            return open(session, draft, holder, before);
        });
    }

    private <T> T admit(List<RunRequest> drafts, Function<ClientSession, T> work) {
        T result = mongo.transaction(work);
        drafts.stream()
                .flatMap(draft -> Stream.ofNullable(draft.pipeline()))
                .map(LivePipeline::id)
                .forEach(queued);
        return result;
    }

    private String offer(ClientSession session, RunRequest draft) {
        Run known =
                runs.find(session, eq("triggers", draft.origin().object().id())).first();
        if (known != null) {
            return known.id();
        }
        String holder = claim(session, draft);
        return holder.equals(draft.origin().runId()) || !(draft.work() instanceof RunRequest.SingleFile)
                ? open(session, draft, holder, null)
                : join(session, draft, holder);
    }

    private String claim(ClientSession session, RunRequest draft) {
        String runId = draft.origin().runId();
        return switch (draft.work()) {
            case RunRequest.SingleFile one ->
                claims.take(
                        session, runId, Objects.requireNonNull(draft.pipeline()).id(), one.object());
            case RunRequest.Directory directory -> claims.takeDirectory(session, runId, directory.path());
            case RunRequest.Refused _ -> runId;
        };
    }

    private String open(ClientSession session, RunRequest wanted, String holder, @Nullable Run before) {
        String id = wanted.origin().runId();
        RunRequest draft = holder.equals(id)
                ? wanted
                : wanted.refused("The bulk directory " + wanted.file() + " was already used, by the run " + holder
                        + ". Put each bulk upload in a new directory.");
        Instant now = Instant.now();
        String refusal = draft.work() instanceof RunRequest.Refused(String reason) ? reason : null;
        Run.Owner owner = draft.pipeline() == null ? null : Run.Owner.of(draft.pipeline());
        Run.Execution execution =
                before == null ? Run.Execution.first(now) : before.execution().next(true, false);
        List<String> tokens = Stream.concat(
                        before == null ? Stream.empty() : before.tokens().stream(), draft.tokens().stream())
                .distinct()
                .toList();
        List<String> triggers = draft.origin().sentTo() == null
                ? List.of(draft.origin().object().id())
                : List.of();
        var run = new Run(
                id,
                draft.origin(),
                before == null ? triggers : before.triggers(),
                draft.file(),
                draft.work() instanceof RunRequest.Directory,
                draft.objects().stream().mapToLong(ObjectVersion::size).sum(),
                owner,
                tokens,
                refusal == null ? reuse(session, id, owner, tokens) : List.of(),
                Json.text(before == null ? draft.options() : draft.options().withDefaults(before.fileOptions())),
                before == null ? now : before.createdAt(),
                refusal == null ? Status.QUEUED : Status.REJECTED,
                null,
                refusal,
                refusal == null ? execution : execution.ended(now),
                Checkpoint.START);
        files.setObjects(session, id, draft.objects());
        if (before != null) {
            files.clearLines(session, id);
        }

        runs.replaceOne(session, eq(id), run, new ReplaceOptions().upsert(true));
        return id;
    }

    private String join(ClientSession session, RunRequest draft, String runId) {
        Run run = Objects.requireNonNull(runs.find(session, eq(runId)).first(), runId);
        ObjectVersion asker = draft.origin().object();
        List<String> tokens = draft.tokens().stream()
                .filter(token -> !run.tokens().contains(token))
                .toList();
        List<String> notes = new ArrayList<>(reuse(session, runId, run.owner(), tokens));
        notes.add(asker.key() + " also asked for " + RawKeys.fileName(draft.file())
                + (tokens.isEmpty() ? "" : ", with the publisher token " + String.join(" and ", tokens))
                + ". One version of a file is loaded once.");
        runs.updateOne(
                session,
                eq(runId),
                Updates.combine(
                        Updates.addToSet("triggers", asker.id()),
                        Updates.addEachToSet("tokens", tokens),
                        Updates.addEachToSet("notes", notes)));
        return runId;
    }

    private List<String> reuse(ClientSession session, String runId, Run.@Nullable Owner owner, List<String> tokens) {
        List<String> notes = new ArrayList<>();
        for (String token : tokens) {
            Run other = owner == null
                    ? null
                    : runs.find(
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

    private static ApiException taken(RunRequest draft, String runId) {
        return ApiException.conflict("This version of " + draft.file() + " already has the run " + runId
                + " in this pipeline. To read it once more, run that one again.");
    }
}
