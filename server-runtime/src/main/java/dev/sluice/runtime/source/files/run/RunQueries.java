package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.raw.RawNameConvention;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** What other features may know of the runs of all pipelines. Thread-safe. */
public record RunQueries(RunStore store) {
    private static final Bson BRIEF =
            Projections.include("file", "name", "owner", "status", "hold", "reason", "execution");

    /** A part of a stored {@link Run}. */
    public record RunSummary(
            @BsonId String id,
            String file,
            String name,
            Run.@Nullable Owner owner,
            Status status,
            @Nullable Hold hold,
            @Nullable String reason,
            Run.Execution execution) {

        /** Earlier releases stored no name. */
        public RunSummary {
            name = Objects.requireNonNullElseGet(name, () -> RawNameConvention.likelyName(file));
        }

        /** Null for a rejected file that names no pipeline. */
        public @Nullable String pipelineId() {
            return owner == null ? null : owner.pipelineId();
        }
    }

    /** Those that are queued or running. */
    public List<RunSummary> active() {
        return find(in("status", Status.QUEUED, Status.RUNNING));
    }

    public List<RunSummary> held() {
        return find(eq("status", Status.HELD));
    }

    public List<RunSummary> undoing() {
        return find(eq("status", Status.UNDOING));
    }

    public List<RunSummary> withPausedUndo() {
        return find(and(eq("status", Status.UNDOING), eq("loads.undo.paused", true)));
    }

    public List<RunSummary> rejectedSince(Instant time) {
        return find(and(eq("status", Status.REJECTED), gte("execution.endedAt", time)));
    }

    /** The runs of these pipelines that have ended with failed records since this time. */
    public List<RunSummary> withFailuresSince(List<String> pipelineIds, Instant time) {
        return pipelineIds.isEmpty()
                ? List.of()
                : find(and(
                        eq("status", Status.PARTIAL),
                        gte("execution.endedAt", time),
                        in("owner.pipelineId", pipelineIds),
                        gte("progress.counts.failed", 1)));
    }

    /** When the pipeline's newest file came, whatever became of it. */
    public Optional<Instant> lastArrival(String pipelineId) {
        return Optional.ofNullable(store.runs()
                        .find(eq("owner.pipelineId", pipelineId))
                        .sort(Sorts.descending("createdAt"))
                        .first())
                .map(Run::createdAt);
    }

    /** The ids of these sources' runs that are queued, running or held, or were made since that time. Oldest first. */
    public List<String> pulled(String pipelineId, List<String> sourceIds, @Nullable Instant since) {
        Bson open = Filters.or(RunStore.ACTIVE, eq("status", Status.HELD));
        Bson wanted = since == null ? open : Filters.or(open, gte("createdAt", since));
        return store.runs()
                .find(and(eq("owner.pipelineId", pipelineId), in("origin.source", sourceIds), wanted), Document.class)
                .projection(Projections.include("_id"))
                .sort(Sorts.ascending("createdAt"))
                .map(run -> run.getString("_id"))
                .into(new ArrayList<>());
    }

    /** The keys in a directory that have a run in the pipeline. The directory did not exist before that time. */
    public Set<String> filesUnder(String pipelineId, String directory, Instant since) {
        // The margin allows for a clock that was set back.
        Bson recent = gte("createdAt", since.minus(Duration.ofDays(1)));
        Bson inside = Filters.regex("file", "^" + Pattern.quote(directory));
        return store.runs()
                .find(and(eq("owner.pipelineId", pipelineId), recent, inside), Document.class)
                .projection(Projections.include("file"))
                .map(run -> run.getString("file"))
                .into(new HashSet<>());
    }

    private List<RunSummary> find(Bson filter) {
        return store.runs().find(filter, RunSummary.class).projection(BRIEF).into(new ArrayList<>());
    }
}
