package dev.sluice.runtime.target.bucket;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.function.Uncheck;
import org.bson.Document;
import org.bson.types.Binary;

/**
 * Records which deliveries each object holds, so that only the missing ones are written. A repeated batch need not be
 * the same as before: some of its records may have been replayed since, and a new pipeline version may let others
 * through. Rewriting its object could then lose records, and writing another would double them.
 */
final class WrittenObjects {
    /** How many columns the target had when the object was last written. */
    private static final String WIDTH = "width";

    private final MongoCollection<Document> objects;

    WrittenObjects(MongoDatabase database) {
        objects = database.getCollection("writtenObjects");
        objects.createIndex(Indexes.ascending("place", "last", "first", "_id", "count"));
        objects.createIndex(Indexes.ascending("place", WIDTH));
    }

    /** The ids of those deliveries that are in an object which still exists. */
    Set<String> alreadyWritten(String location, List<Delivery> deliveries, Predicate<String> stillExists) {
        NavigableSet<String> arrivals = arrivals(deliveries);
        Set<String> wanted = deliveries.stream().map(Delivery::id).collect(Collectors.toSet());
        Set<String> present = new HashSet<>();
        for (Document span : objects.find(and(
                        eq("place", location),
                        Filters.gte("last", arrivals.first()),
                        Filters.lte("first", arrivals.last())))
                .projection(Projections.include("first", "last"))
                .into(new ArrayList<>())) {
            if (!arrivals.subSet(span.getString("first"), true, span.getString("last"), true)
                    .isEmpty()) {
                for (Document object : objects.find(eq(span.get("_id"))).into(new ArrayList<>())) {
                    List<String> held = Uncheck.apply(WrittenObjects::unpack, object.get("ids", Binary.class))
                            .filter(wanted::contains)
                            .toList();
                    if (!held.isEmpty() && stillExists.test(object.getString("key"))) {
                        present.addAll(held);
                    }
                }
            }
        }
        return present;
    }

    void add(String location, String pipelineId, String key, int width, List<Delivery> deliveries) {
        NavigableSet<String> arrivals = arrivals(deliveries);
        objects.replaceOne(
                eq(Digests.sha256(location, key)),
                new Document("place", location)
                        .append("pipelineId", pipelineId)
                        .append("key", key)
                        .append(WIDTH, width)
                        .append("first", arrivals.first())
                        .append("last", arrivals.last())
                        .append("count", deliveries.size())
                        .append("ids", Uncheck.apply(WrittenObjects::pack, deliveries)),
                new ReplaceOptions().upsert(true));
    }

    /** The keys of the objects that were written with fewer columns, in the order in which query engines read them. */
    List<String> narrowerThan(String location, int width, int limit) {
        return objects.find(and(eq("place", location), Filters.lt(WIDTH, width)))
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
        objects.updateMany(and(eq("place", location), Filters.exists(WIDTH, false)), Updates.set(WIDTH, width));
    }

    /** The keys of the objects whose records arrived last. */
    List<String> newest(String location, int limit) {
        return objects.find(eq("place", location))
                .projection(Projections.include("key"))
                .sort(Sorts.descending("last"))
                .limit(limit)
                .map(object -> object.getString("key"))
                .into(new ArrayList<>());
    }

    long records(String location) {
        Document total = objects.aggregate(List.of(
                        Aggregates.match(eq("place", location)),
                        Aggregates.group(null, Accumulators.sum("count", "$count"))))
                .first();
        return total == null ? 0 : total.get("count", Number.class).longValue();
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
