package dev.sluice.runtime.target.bucket;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static dev.sluice.runtime.target.bucket.WrittenObjects.CHECKSUMS;
import static dev.sluice.runtime.target.bucket.WrittenObjects.ETAG;
import static dev.sluice.runtime.target.bucket.WrittenObjects.LOG;
import static dev.sluice.runtime.target.bucket.WrittenObjects.PLACE;
import static dev.sluice.runtime.target.bucket.WrittenObjects.REWRITTEN;
import static dev.sluice.runtime.target.bucket.WrittenObjects.STATE;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Those of the {@link WrittenObjects} that some loads wrote to one location, and how far their undo has come. */
final class LoadObjects {
    // After a crash, nobody says that a rewrite has ended.
    private static final Duration LONGEST_REWRITE = Duration.ofSeconds(15);
    private static final String EXAMPLES = "examples";

    private final MongoCollection<Document> objects;
    private final List<String> logs;
    private final Bson ofLoads;

    /** Its name is stored. */
    enum State {
        /** It is about to be put, or a crash has left that open. */
        ANNOUNCED,
        WRITTEN,
        REMOVING,
        REMOVED,
        GONE,
        KEPT;

        boolean isOpen() {
            return this == ANNOUNCED || this == WRITTEN || this == REMOVING;
        }
    }

    /**
     * One object.
     *
     * @param etag what the store answered to the last put that is known to have ended
     * @param checksums of each content that Sluice has given it
     */
    record Entry(
            String id,
            String key,
            int records,
            State state,
            @Nullable String etag,
            List<String> checksums) {
        private Entry(Document stored) {
            this(
                    stored.getString("_id"),
                    stored.getString("key"),
                    stored.getInteger("count"),
                    State.valueOf(stored.getString(STATE)),
                    stored.getString(ETAG),
                    stored.getList(CHECKSUMS, String.class));
        }
    }

    LoadObjects(MongoCollection<Document> objects, List<String> logs) {
        this.objects = objects;
        this.logs = logs;
        this.ofLoads = Filters.in(LOG, logs);
    }

    /** The objects that an undo has yet to deal with. A {@code limit} of zero is none. */
    List<Entry> open(int limit) {
        List<String> open =
                Stream.of(State.values()).filter(State::isOpen).map(State::name).toList();
        return find(Filters.in(STATE, open)).limit(limit).map(Entry::new).into(new ArrayList<>());
    }

    List<Entry> kept(int from, int limit) {
        return find(eq(STATE, State.KEPT.name()))
                .sort(Sorts.ascending("key"))
                .skip(from)
                .limit(limit)
                .map(Entry::new)
                .into(new ArrayList<>());
    }

    /** How many records the objects in each state hold. */
    Map<State, Long> records() {
        Map<State, Long> records = new EnumMap<>(State.class);
        objects.aggregate(List.of(
                        Aggregates.match(ofLoads), Aggregates.group("$" + STATE, Accumulators.sum("count", "$count"))))
                .forEach(sum -> records.put(
                        State.valueOf(sum.getString("_id")),
                        sum.get("count", Number.class).longValue()));
        return records;
    }

    /** False if the object has changed its state since it was read, or is being rewritten. */
    boolean move(Entry entry, State from, State to) {
        Bson state = Updates.set(STATE, to.name());
        return objects.updateOne(
                                and(
                                        eq(entry.id()),
                                        eq(STATE, from.name()),
                                        eq(CHECKSUMS, entry.checksums()),
                                        Filters.not(Filters.gt(
                                                REWRITTEN, Instant.now().minus(LONGEST_REWRITE)))),
                                to == State.REMOVED || to == State.GONE
                                        ? Updates.combine(state, Updates.unset(PLACE), Updates.unset("ids"))
                                        : state)
                        .getMatchedCount()
                == 1;
    }

    /** For an object that was announced and never put. */
    void discard(Entry entry) {
        objects.deleteOne(and(eq(entry.id()), eq(STATE, State.ANNOUNCED.name())));
    }

    /** Some records of removed objects, to show. */
    List<JsonNode> examples() {
        List<JsonNode> examples = new ArrayList<>();
        objects.find(and(ofLoads, Filters.exists(EXAMPLES)))
                .projection(Projections.include(EXAMPLES))
                .forEach(object -> object.getList(EXAMPLES, String.class)
                        .forEach(record -> examples.add(Json.read(record, JsonNode.class))));
        return examples;
    }

    void setExamples(Entry entry, List<JsonNode> records) {
        objects.updateOne(
                eq(entry.id()),
                Updates.set(EXAMPLES, records.stream().map(Json::text).toList()));
    }

    /** {@code heir} is one load at the same location. */
    void passOnKept(LoadObjects heir) {
        objects.updateMany(
                and(ofLoads, eq(STATE, State.KEPT.name())),
                Updates.combine(Updates.set(LOG, heir.logs.getFirst()), Updates.set(STATE, State.WRITTEN.name())));
    }

    /** The objects that are still there count as those of events from now on. */
    void forget() {
        objects.deleteMany(and(ofLoads, Filters.exists(PLACE, false)));
        objects.updateMany(
                ofLoads,
                Updates.combine(Stream.of(LOG, STATE, ETAG, CHECKSUMS, EXAMPLES)
                        .map(Updates::unset)
                        .toList()));
    }

    private FindIterable<Document> find(Bson state) {
        return objects.find(and(ofLoads, state)).projection(Projections.exclude("ids", EXAMPLES));
    }
}
