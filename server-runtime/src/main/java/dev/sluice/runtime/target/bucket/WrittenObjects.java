package dev.sluice.runtime.target.bucket;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.function.Uncheck;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Records which deliveries each object holds, so that only the missing ones are written. A repeated batch need not be
 * the same as before: some of its records may have been replayed since, and a new pipeline version may let others
 * through. Rewriting its object could then lose records, and writing another would double them.
 */
final class WrittenObjects {
    /** How many columns the target had when the object was last written. */
    private static final String WIDTH = "width";

    /** The location, for as long as the object is there. */
    static final String PLACE = "place";

    /** The location and the load. Only an object of a load has it, and the three fields after it. */
    static final String LOG = "log";

    static final String STATE = "state";
    static final String ETAG = "etag";
    static final String CHECKSUMS = "checksums";

    /** When a rewrite began that has not ended. */
    static final String REWRITTEN = "rewritten";

    private static final String PIPELINE = "pipelineId";
    private static final List<String> REMOVAL =
            List.of(LoadObjects.State.REMOVING.name(), LoadObjects.State.REMOVED.name());

    private final MongoCollection<Document> objects;

    /** An object that is about to be put. All its deliveries have the same load, or none. */
    @SuppressWarnings("ArrayRecordComponent")
    record NewObject(String key, byte[] content, int width, List<Delivery> deliveries) {
        @Nullable
        Load load() {
            return deliveries.getFirst().load();
        }
    }

    WrittenObjects(MongoDatabase database) {
        objects = database.getCollection("writtenObjects");
        objects.createIndex(Indexes.ascending(PLACE, "last", "first", "_id", "count"));
        objects.createIndex(Indexes.ascending(PLACE, WIDTH));
        objects.createIndex(Indexes.ascending(LOG, STATE, "count"));
        objects.createIndex(Indexes.ascending(PIPELINE));
    }

    static String checksum(byte[] content) {
        var checksum = new CRC32C();
        checksum.update(content);
        return content.length + "-" + checksum.getValue();
    }

    /** By their ids, the effects of those deliveries that are in an object which still exists. */
    Map<String, Effect> alreadyWritten(String location, List<Delivery> deliveries, Predicate<String> stillExists) {
        NavigableSet<String> arrivals = arrivals(deliveries);
        Map<String, Delivery> wanted =
                deliveries.stream().collect(Collectors.toMap(Delivery::id, each -> each, (one, _) -> one));
        Map<String, Effect> present = new HashMap<>();
        for (Document span : objects.find(and(
                        eq(PLACE, location),
                        Filters.gte("last", arrivals.first()),
                        Filters.lte("first", arrivals.last())))
                .projection(Projections.include("first", "last"))
                .into(new ArrayList<>())) {
            if (!arrivals.subSet(span.getString("first"), true, span.getString("last"), true)
                    .isEmpty()) {
                for (Document object : objects.find(and(eq(span.get("_id")), eq(PLACE, location)))
                        .into(new ArrayList<>())) {
                    List<String> held = Uncheck.apply(WrittenObjects::unpack, object.get("ids", Binary.class))
                            .filter(wanted::containsKey)
                            .toList();
                    if (!held.isEmpty() && stillExists.test(object.getString("key"))) {
                        for (String id : held) {
                            Load load = Objects.requireNonNull(wanted.get(id)).load();
                            boolean own =
                                    load != null && log(location, load.id()).equals(object.get(LOG));
                            present.put(id, own ? Effect.INSERTED : Effect.ALREADY_THERE);
                        }
                    }
                }
            }
        }
        return present;
    }

    /** Notes the objects of loads before they are put, so that an undo finds them whenever a crash comes. */
    void announce(String location, String pipelineId, List<NewObject> batch) {
        List<UpdateOneModel<Document>> writes = new ArrayList<>();
        for (NewObject object : batch) {
            Load load = object.load();
            if (load != null) {
                writes.add(new UpdateOneModel<>(
                        eq(Digests.sha256(location, object.key())),
                        Updates.combine(
                                new Document(
                                        "$set",
                                        description(pipelineId, object)
                                                .append(LOG, log(location, load.id()))
                                                .append(STATE, LoadObjects.State.ANNOUNCED.name())),
                                Updates.addToSet(CHECKSUMS, checksum(object.content()))),
                        new UpdateOptions().upsert(true)));
            }
        }
        if (!writes.isEmpty()) {
            objects.bulkWrite(writes);
        }
    }

    void add(String location, String pipelineId, NewObject object, String etag) {
        NavigableSet<String> arrivals = arrivals(object.deliveries());
        Document fields = description(pipelineId, object)
                .append(PLACE, location)
                .append(WIDTH, object.width())
                .append("first", arrivals.first())
                .append("last", arrivals.last())
                .append("ids", Uncheck.apply(WrittenObjects::pack, object.deliveries()));
        if (object.load() != null) {
            fields.append(STATE, LoadObjects.State.WRITTEN.name()).append(ETAG, etag);
        }
        objects.updateOne(
                eq(Digests.sha256(location, object.key())),
                new Document("$set", fields),
                new UpdateOptions().upsert(true));
    }

    LoadObjects ofLoads(String location, Set<String> loads) {
        return new LoadObjects(
                objects, loads.stream().map(load -> log(location, load)).toList());
    }

    /** Whether no object is there, and no load is putting one. */
    boolean isEmpty(String location) {
        Bson announced =
                and(Filters.regex(LOG, "^" + log(location, "")), eq(STATE, LoadObjects.State.ANNOUNCED.name()));
        return objects.countDocuments(Filters.or(eq(PLACE, location), announced), new CountOptions().limit(1)) == 0;
    }

    /** Comes before an object gets other content. False if an undo has begun to remove it. */
    boolean beginRewrite(String location, String key, byte[] content, byte[] newContent) {
        Bson id = eq(Digests.sha256(location, key));
        // An object that someone else has overwritten does not become Sluice's own by being rewritten.
        objects.updateOne(and(id, eq(CHECKSUMS, checksum(content))), Updates.addToSet(CHECKSUMS, checksum(newContent)));
        return objects.updateOne(and(id, Filters.nin(STATE, REMOVAL)), Updates.set(REWRITTEN, Instant.now()))
                        .getMatchedCount()
                == 1;
    }

    /** False if an undo has given up waiting for the rewrite, which may therefore have brought the object back. */
    boolean endRewrite(String location, String key) {
        Document object = objects.findOneAndUpdate(
                eq(Digests.sha256(location, key)),
                Updates.unset(REWRITTEN),
                new FindOneAndUpdateOptions().projection(Projections.include(STATE)));
        return object == null || !REMOVAL.contains(Objects.toString(object.get(STATE)));
    }

    /** The locations that the pipeline has written to. */
    List<String> locations(String pipelineId) {
        return objects.distinct(PLACE, eq(PIPELINE, pipelineId), String.class).into(new ArrayList<>());
    }

    void deletePipeline(String pipelineId) {
        objects.deleteMany(eq(PIPELINE, pipelineId));
    }

    /** The keys of the objects that were written with fewer columns, in the order in which query engines read them. */
    List<String> narrowerThan(String location, int width, int limit) {
        return objects.find(and(eq(PLACE, location), Filters.lt(WIDTH, width)))
                .projection(Projections.include("key"))
                .sort(Sorts.ascending("key"))
                .limit(limit)
                .map(object -> object.getString("key"))
                .into(new ArrayList<>());
    }

    void setWidth(String location, String key, int width) {
        objects.updateOne(eq(Digests.sha256(location, key)), Updates.set(WIDTH, width));
    }

    /** Sets the width of the objects of releases 1 to 3, which stored none. */
    void setMissingWidths(String location, int width) {
        objects.updateMany(and(eq(PLACE, location), Filters.exists(WIDTH, false)), Updates.set(WIDTH, width));
    }

    /** The keys of the objects whose records arrived last. */
    List<String> newest(String location, int limit) {
        return objects.find(eq(PLACE, location))
                .projection(Projections.include("key"))
                .sort(Sorts.descending("last"))
                .limit(limit)
                .map(object -> object.getString("key"))
                .into(new ArrayList<>());
    }

    long records(String location) {
        Document total = objects.aggregate(List.of(
                        Aggregates.match(eq(PLACE, location)),
                        Aggregates.group(null, Accumulators.sum("count", "$count"))))
                .first();
        return total == null ? 0 : total.get("count", Number.class).longValue();
    }

    private static String log(String location, String load) {
        return location + " " + load;
    }

    private static Document description(String pipelineId, NewObject object) {
        return new Document(PIPELINE, pipelineId)
                .append("key", object.key())
                .append("count", object.deliveries().size());
    }

    private static NavigableSet<String> arrivals(List<Delivery> deliveries) {
        return deliveries.stream().map(Delivery::arrivalOrder).collect(Collectors.toCollection(TreeSet::new));
    }

    private static byte[] pack(List<Delivery> deliveries) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(packed)) {
            out.write(deliveries.stream()
                    .map(Delivery::id)
                    .collect(Collectors.joining("\n"))
                    .getBytes(StandardCharsets.UTF_8));
        }
        return packed.toByteArray();
    }

    private static Stream<String> unpack(Binary packed) throws IOException {
        try (var in = new InflaterInputStream(new ByteArrayInputStream(packed.getData()))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines();
        }
    }
}
