package dev.sluice.runtime.source.pull;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.ne;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndDeleteOptions;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.source.SourceApi.LastPull;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.mongo.MongoLease;
import dev.sluice.runtime.platform.settings.Timeout;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Keeps each source's {@link PullState}. A pull's writes match nothing once its fence has moved. Thread-safe. */
public final class PullStore {
    private static final FindOneAndUpdateOptions AFTER =
            new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER);
    private static final Duration KEPT_WHILE_ABSENT = Duration.ofDays(90);

    private final Mongo mongo;
    private final MongoCollection<PullState> states;
    private final PullDrivers drivers;

    public PullStore(Mongo mongo, PullDrivers drivers) {
        this.mongo = mongo;
        this.states = mongo.database().getCollection("sourceStates", PullState.class);
        this.drivers = drivers;
        states.createIndex(Indexes.ascending("pipelineId"));
    }

    /** The state of each source of these pipelines that pulls and has done so, by the pipeline's id. */
    public Map<String, List<PullState>> ofActive(Collection<LivePipeline> pipelines) {
        Map<String, PullState> all = all();
        return pipelines.stream()
                .filter(pipeline -> pipeline.pipeline().active())
                .flatMap(pipeline -> LiveSource.of(pipeline).stream())
                .flatMap(source -> Stream.ofNullable(all.get(source.stateId()))
                        .filter(state -> !state.removed() && state.last() != null))
                .collect(Collectors.groupingBy(PullState::pipelineId));
    }

    public boolean isPulling(String pipelineId) {
        return states.find(and(eq("pipelineId", pipelineId), ne("current", null))).into(new ArrayList<>()).stream()
                .anyMatch(state -> lease(state).isTaken());
    }

    public void removeAll(String pipelineId) {
        states.find(eq("pipelineId", pipelineId)).forEach(this::remove);
    }

    /** Notes that all states have come back from a backup, and forgets the pulls that had been asked for. */
    public void markRestored(Instant backupTime) {
        states.updateMany(
                Filters.empty(), combine(Updates.min("restoredFrom", backupTime), unset("askedAt"), inc("fence", 1L)));
    }

    /** By id. */
    Map<String, PullState> all() {
        return states.find().into(new ArrayList<>()).stream()
                .collect(Collectors.toMap(PullState::id, Function.identity()));
    }

    Optional<PullState> find(String id) {
        return Optional.ofNullable(states.find(eq(id)).first());
    }

    /** Gives a new source its state. Empty if the source has been removed at this very moment. */
    Optional<PullState> open(LiveSource source) {
        Optional<PullState> known = find(source.stateId());
        if (known.isPresent() && !known.get().removed()) {
            return known;
        }
        known.ifPresent(this::remove);
        if (!mongo.transaction(session -> rename(session, source))) {
            Mongo.insertIfAbsent(states, PullState.first(source));
        }
        return find(source.stateId()).filter(state -> !state.removed());
    }

    /** Gives the source the state of one with the same settings that the pipeline no longer has, if there is one. */
    private boolean rename(ClientSession session, LiveSource source) {
        MongoCollection<Document> documents = states.withDocumentClass(Document.class);
        if (documents.countDocuments(session, eq(source.stateId())) > 0) {
            return true;
        }
        LivePipeline pipeline = source.pipeline();
        Document former = documents.findOneAndDelete(
                session,
                and(
                        eq("pipelineId", pipeline.id()),
                        Filters.nin("sourceId", pipeline.pipeline().sources().keySet()),
                        Filters.lt("version", pipeline.version()),
                        eq("selection", source.selection()),
                        eq("removed", false)),
                new FindOneAndDeleteOptions().sort(Sorts.descending("lastArrival")));
        if (former != null) {
            documents.insertOne(
                    session,
                    former.append("_id", source.stateId())
                            .append("sourceId", source.id())
                            .append("version", pipeline.version())
                            .append("fence", former.getLong("fence") + 1));
        }
        return former != null;
    }

    /** Keeps the state of a source that its pipeline lacks for a while, as it may come back under this or another id. */
    void noteAbsent(PullState state, Instant now) {
        if (state.absentSince() == null) {
            // The fence first, so that no commit makes it used after it was found unused.
            change(same(state), combine(set("absentSince", now), inc("fence", 1L)))
                    .filter(PullState::isUnused)
                    .ifPresent(this::remove);
        } else if (state.absentSince().plus(KEPT_WHILE_ABSENT).isBefore(now)) {
            remove(state);
        }
    }

    void notePresent(PullState state) {
        if (state.absentSince() != null) {
            states.updateOne(same(state), unset("absentSince"));
        }
    }

    /** Fences first, so that no commit can follow the driver's deletion. */
    void remove(PullState state) {
        // A state that has just been renamed is not found, and its key is still in use.
        if (change(same(state), combine(set("removed", true), inc("fence", 1L))).isPresent()) {
            drivers.forget(state.key());
            lease(state).delete();
            states.deleteOne(same(state));
        }
    }

    /** Held for as long as a pull is under way. */
    MongoLease lease(PullState state) {
        return new MongoLease(mongo.database(), "pull " + state.key(), Timeout.HEARTBEAT.get());
    }

    Optional<PullState> ask(ClientSession session, PullState state) {
        return Optional.ofNullable(states.findOneAndUpdate(
                session, same(state), combine(set("askedAt", Instant.now()), unset("restoredFrom")), AFTER));
    }

    /** Ends the backoff of a source that is failing. */
    void retryNow(PullState state) {
        states.updateOne(and(same(state), ne("failing", null)), set("last.comeBackAt", Instant.now()));
    }

    /** A pull that is under way starts again. */
    Optional<PullState> setCursor(PullState state, @Nullable String cursor) {
        return change(same(state), combine(set("cursor", cursor), set("cursorWasSet", true), inc("fence", 1L)));
    }

    /** Begins a pull, or takes over the one that was broken off. Empty if {@code seen} is out of date. */
    Optional<PullState> begin(PullState seen, LiveSource source) {
        // Whoever asked knows their pull by its start, even if their clock is ahead.
        Instant start = ObjectUtils.max(Instant.now(), Objects.requireNonNullElse(seen.askedAt(), Instant.EPOCH));
        var current = new PullState.Current(
                start, seen.current() == null ? 0 : seen.current().runs());
        return change(
                and(fenced(seen), eq("askedAt", seen.askedAt())),
                combine(
                        set("current", current),
                        set("selection", source.selection()),
                        unset("askedAt"),
                        inc("fence", 1L)));
    }

    /** Empty if the pull can commit no more. */
    Optional<PullState> reread(PullState pull) {
        return Optional.ofNullable(states.find(fenced(pull)).first());
    }

    /** Throws a {@link CancellationException} if the pull can commit no more. */
    void commit(ClientSession session, PullState pull, int runs, @Nullable String cursor, Instant lastArrival) {
        Bson update = combine(
                inc("current.runs", (long) runs),
                set("cursor", cursor),
                set("cursorWasSet", false),
                set("lastArrival", lastArrival));
        if (states.updateOne(session, fenced(pull), update).getMatchedCount() == 0) {
            throw new CancellationException("The pull was stopped, or another has taken over.");
        }
    }

    /** Keeps the pull from committing, and gives the state that it has left. Empty if it could commit no more. */
    Optional<PullState> fence(PullState pull) {
        return change(fenced(pull), inc("fence", 1L));
    }

    void end(PullState pull, @Nullable String error, @Nullable Instant comeBackAt) {
        Instant now = Instant.now();
        PullState.Current current = Objects.requireNonNull(pull.current());
        PullState.Failing before = Objects.requireNonNullElse(pull.failing(), new PullState.Failing(now, 0));
        states.updateOne(
                fenced(pull),
                combine(
                        unset("current"),
                        inc("fence", 1L),
                        set("last", new LastPull(current.startedAt(), now, current.runs(), error, comeBackAt)),
                        error == null
                                ? combine(unset("failing"), unset("restoredFrom"))
                                : set("failing", new PullState.Failing(before.since(), before.pulls() + 1))));
    }

    private Optional<PullState> change(Bson filter, Bson update) {
        return Optional.ofNullable(states.findOneAndUpdate(filter, update, AFTER));
    }

    private static Bson same(PullState state) {
        return and(eq(state.id()), eq("key", state.key()));
    }

    private static Bson fenced(PullState state) {
        return and(same(state), eq("fence", state.fence()));
    }
}
