package dev.sluice.runtime.target.mongo.history;

import com.mongodb.client.MongoCollection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Reads the documents of many keys with few queries. It stops when they fill its share of memory, and then has no answer
 * for the keys that it has not come to.
 */
public final class DocumentFinder {
    public static final long MAX_BYTES = 32 << 20;

    private final MongoCollection<RawBsonDocument> collection;
    private final Map<DocumentKey, Optional<RawBsonDocument>> found = new HashMap<>();
    private long bytes;

    private DocumentFinder(MongoCollection<RawBsonDocument> collection) {
        this.collection = collection;
    }

    /**
     * For each key with an answer, its document if there is one.
     *
     * @param collated whether the collection compares text by rules of its own, which only MongoDB can apply
     */
    public static Map<DocumentKey, Optional<RawBsonDocument>> find(
            MongoCollection<RawBsonDocument> collection, boolean collated, List<DocumentKey> keys) {
        var finder = new DocumentFinder(collection);
        if (collated) {
            finder.findEach(keys);
        } else {
            keys.stream().collect(Collectors.groupingBy(DocumentKey::paths)).forEach(finder::findTogether);
        }
        return finder.found;
    }

    private void findTogether(List<String> paths, List<DocumentKey> keys) {
        Map<List<Object>, List<DocumentKey>> byValues = new HashMap<>();
        keys.forEach(key -> key.combinations()
                .forEach(values -> byValues.computeIfAbsent(values, _ -> new ArrayList<>(1))
                        .add(key)));
        boolean unassigned = false;
        try (var documents =
                collection.find(filter(paths, keys)).batchSize(keys.size() + 1).cursor()) {
            while (documents.hasNext()) {
                if (bytes > MAX_BYTES) {
                    return;
                }
                RawBsonDocument document = documents.next();
                List<DocumentKey> owners = byValues.getOrDefault(
                        paths.stream()
                                .map(path -> DocumentKey.comparable(DocumentKey.valueAt(document, path)))
                                .toList(),
                        List.of());
                owners.forEach(key -> add(key, document));
                unassigned |= owners.isEmpty();
            }
        }
        List<DocumentKey> others =
                keys.stream().filter(key -> !found.containsKey(key)).toList();
        if (unassigned) {
            // MongoDB has matched more than equal values, such as an item of a list.
            findEach(others);
        } else {
            others.forEach(key -> add(key, null));
        }
    }

    private void findEach(List<DocumentKey> keys) {
        for (DocumentKey key : keys) {
            if (bytes <= MAX_BYTES) {
                add(key, collection.find(key.filter()).first());
            }
        }
    }

    private void add(DocumentKey key, @Nullable RawBsonDocument document) {
        if (found.putIfAbsent(key, Optional.ofNullable(document)) == null && document != null) {
            bytes += document.getByteBuffer().remaining();
        }
    }

    /** MongoDB plans each alternative by itself, so keys that differ only in the most varied field share one. */
    private static BsonDocument filter(List<String> paths, List<DocumentKey> keys) {
        int varied = IntStream.range(0, paths.size())
                .boxed()
                .max(Comparator.comparingLong(i ->
                        keys.stream().map(key -> key.forms().get(i)).distinct().count()))
                .orElseThrow();
        Map<List<List<BsonValue>>, BsonDocument> alternatives = new LinkedHashMap<>();
        for (DocumentKey key : keys) {
            List<List<BsonValue>> others = new ArrayList<>(key.forms());
            List<BsonValue> own = others.remove(varied);
            alternatives
                    .computeIfAbsent(
                            others,
                            _ -> key.filter().append(paths.get(varied), new BsonDocument("$in", new BsonArray())))
                    .getDocument(paths.get(varied))
                    .getArray("$in")
                    .addAll(own);
        }
        return new BsonDocument("$or", new BsonArray(List.copyOf(alternatives.values())));
    }
}
