package dev.sluice.runtime.target.bucket;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.json.Json;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.bson.Document;

/** Keeps the columns of each target's objects in MongoDB, so that all workers and all runs write the same ones. */
final class ObjectLayouts {
    private static final String COLUMNS = "columns";

    private final MongoCollection<Document> layouts;

    ObjectLayouts(MongoDatabase database) {
        layouts = database.getCollection("objectLayouts");
    }

    /** The stored columns. {@code first} gives them for a location that has none stored yet. */
    List<ObjectColumn> columns(String location, Supplier<List<ObjectColumn>> first) {
        Document layout = layouts.find(Filters.eq(location)).first();
        if (layout == null) {
            layouts.updateOne(
                    Filters.eq(location),
                    Updates.setOnInsert(COLUMNS, texts(first.get())),
                    new UpdateOptions().upsert(true));
            return columns(location, first);
        }
        return layout.getList(COLUMNS, String.class).stream()
                .map(column -> Json.read(column, ObjectColumn.class))
                .toList();
    }

    /** Stores more columns than {@code stored}. False if another writer has added some since those were read. */
    boolean extend(String location, List<ObjectColumn> stored, List<ObjectColumn> extended) {
        return layouts.updateOne(
                                Filters.and(Filters.eq(location), Filters.size(COLUMNS, stored.size())),
                                Updates.set(COLUMNS, texts(extended)))
                        .getMatchedCount()
                == 1;
    }

    void forget(Collection<String> locations) {
        layouts.deleteMany(Filters.in("_id", locations));
    }

    private static List<String> texts(List<ObjectColumn> columns) {
        return columns.stream().map(Json::text).toList();
    }
}
