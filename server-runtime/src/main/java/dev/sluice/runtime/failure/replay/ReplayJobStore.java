package dev.sluice.runtime.failure.replay;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.work.StaleWorkerException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Replay jobs in MongoDB, which is where their state lives: Temporal only drives them. */
final class ReplayJobStore {
    private static final String ORDER = "order";
    private static final String MOVING = "moving";
    private static final String RUNS_DUE = "runsDue";
    private static final String DRAFT = "draftId";
    private static final String STARTED_BY = "startedBy";

    private final Mongo mongo;
    private final MongoCollection<Document> jobs;

    ReplayJobStore(Mongo mongo) {
        this.mongo = mongo;
        this.jobs = mongo.database().getCollection("replay_jobs");
        jobs.createIndex(Indexes.ascending(ORDER));
        jobs.createIndex(Indexes.ascending("pipelineId", ORDER));
        jobs.createIndex(Indexes.ascending(RUNS_DUE), new IndexOptions().sparse(true));
        jobs.createIndex(Indexes.ascending(MOVING), new IndexOptions().sparse(true));
    }

    /** Sorts as the jobs were started. */
    static String order(ReplayJob job) {
        return order(job.plan().createdAt()) + job.id();
    }

    /** The job itself, or the one that already has its id. */
    ReplayJob add(ReplayJob job) {
        return Mongo.insertIfAbsent(jobs, document(job)) ? job : require(job.id());
    }

    Optional<ReplayJob> find(String id) {
        return read(jobs.find(Filters.eq("_id", id))).stream().findFirst();
    }

    ReplayJob require(String id) {
        return find(id).orElseThrow(() -> missing(id));
    }

    List<ReplayJob> active() {
        return read(jobs.find(Filters.eq(MOVING, true)));
    }

    List<ReplayJob> withRunsToResume() {
        return read(jobs.find(Filters.eq(RUNS_DUE, true)));
    }

    List<ReplayJob> waitingFor(String pipelineId, String draftId) {
        return read(jobs.find(Filters.and(Filters.eq("pipelineId", pipelineId), Filters.eq(DRAFT, draftId))));
    }

    List<ReplayJob> unfinished(String pipelineId) {
        return read(jobs.find(Filters.and(Filters.eq("pipelineId", pipelineId), Filters.eq("endedAt", null))));
    }

    /** Matches the jobs that the current caller may see. An uploader sees those that they started. */
    static Bson visible(List<LivePipeline> pipelines) {
        Caller caller = Caller.current();
        Function<Role, Bson> where = role -> Filters.in(
                "pipelineId",
                pipelines.stream()
                        .filter(live -> caller.is(role, live.organisation()))
                        .map(LivePipeline::id)
                        .toList());
        return caller.isOwner()
                ? Filters.empty()
                : Filters.or(
                        where.apply(Role.ANALYST),
                        Filters.and(where.apply(Role.UPLOADER), Filters.eq(STARTED_BY, caller.userId())));
    }

    List<ReplayJob> newest(@Nullable String pipelineId, Bson visible, @Nullable String before, int limit) {
        Document filter = pipelineId == null ? new Document() : new Document("pipelineId", pipelineId);
        return read(jobs.find(Filters.and(
                        visible, before == null ? filter : filter.append(ORDER, new Document("$lt", before))))
                .sort(Sorts.descending(ORDER))
                .limit(limit));
    }

    List<String> endedBefore(Instant cutoff) {
        return jobs.find(Filters.and(Filters.lt(ORDER, order(cutoff)), Filters.lt("endedAt", cutoff)))
                .projection(Projections.include("_id"))
                .map(job -> job.getString("_id"))
                .into(new ArrayList<>());
    }

    void delete(String id) {
        jobs.deleteOne(Filters.eq("_id", id));
    }

    ReplayJob update(String id, Consumer<ReplayJob> change) {
        return mongo.transaction(session -> update(session, id, change));
    }

    ReplayJob update(ClientSession session, String id, Consumer<ReplayJob> change) {
        ReplayJob job = read(jobs.find(session, Filters.eq("_id", id))).stream()
                .findFirst()
                .orElseThrow(() -> missing(id));
        change.accept(job);
        job.revise();
        jobs.replaceOne(session, Filters.eq("_id", id), document(job));
        return job;
    }

    /** Changes a job that must still be as it was {@code seen}, or throws a {@link StaleWorkerException}. */
    void advance(ClientSession session, ReplayJob seen, Consumer<ReplayJob> change) {
        update(session, seen.id(), job -> {
            if (job.revision() != seen.revision()) {
                throw new StaleWorkerException();
            }
            change.accept(job);
        });
    }

    private static String order(Instant time) {
        return String.format(Locale.ROOT, "%015d", time.toEpochMilli());
    }

    private static ApiException missing(String id) {
        return ApiException.notFound(
                "There is no replay job " + Values.truncate(id, 80) + ". See: sluice failures jobs");
    }

    private static Document document(ReplayJob job) {
        Document document = new Document("_id", job.id())
                .append("pipelineId", job.plan().pipelineId())
                .append(STARTED_BY, job.plan().startedBy())
                .append(ORDER, order(job))
                .append("endedAt", job.endedAt())
                .append("json", Json.text(job));
        WaitingRuns runs = job.waitingRuns();
        if (runs != null && runs.draftId() != null) {
            document.append(DRAFT, runs.draftId());
        } else if (runs != null && job.status().hasEnded()) {
            document.append(RUNS_DUE, true);
        }
        return job.status().isActive() ? document.append(MOVING, true) : document;
    }

    private static List<ReplayJob> read(FindIterable<Document> found) {
        return found.map(stored -> Json.read(stored.getString("json"), ReplayJob.class))
                .into(new ArrayList<>());
    }
}
