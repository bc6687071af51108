package dev.sluice.runtime.platform.mongo;

import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndReplaceOptions;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateManyModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonDocumentWrapper;
import org.bson.codecs.CollectibleCodec;
import org.bson.codecs.configuration.CodecRegistry;
import org.bson.conversions.Bson;

/**
 * The documents that a write may change. One that it {@code creates} is taken to match the filter too, so an upsert
 * must not change the fields of its own filter.
 */
record Touch(Bson filter, boolean creates) {
    /** For a call of a collection's method. {@code arguments} are those after the session. None for a read. */
    static List<Touch> of(String method, List<Object> arguments, CodecRegistry codecs) {
        return switch (method) {
            case "find", "countDocuments", "distinct", "aggregate" -> List.of();
            case "insertOne" -> List.of(inserted(arguments.getFirst(), codecs));
            case "insertMany" ->
                ((List<?>) arguments.getFirst())
                        .stream().map(document -> inserted(document, codecs)).toList();
            case "bulkWrite" ->
                ((List<?>) arguments.getFirst())
                        .stream().map(model -> of(model, codecs)).toList();
            case "updateOne",
                    "updateMany",
                    "replaceOne",
                    "deleteOne",
                    "deleteMany",
                    "findOneAndUpdate",
                    "findOneAndReplace",
                    "findOneAndDelete" -> List.of(new Touch((Bson) arguments.getFirst(), upserts(arguments.getLast())));
            default -> throw new IllegalArgumentException(method + " cannot be undone.");
        };
    }

    private static Touch of(Object model, CodecRegistry codecs) {
        return switch (model) {
            case InsertOneModel<?> insert -> inserted(insert.getDocument(), codecs);
            case UpdateOneModel<?> update -> new Touch(update.getFilter(), upserts(update.getOptions()));
            case UpdateManyModel<?> update -> new Touch(update.getFilter(), upserts(update.getOptions()));
            case ReplaceOneModel<?> replace -> new Touch(replace.getFilter(), upserts(replace.getReplaceOptions()));
            case DeleteOneModel<?> delete -> new Touch(delete.getFilter(), false);
            case DeleteManyModel<?> delete -> new Touch(delete.getFilter(), false);
            default -> throw new IllegalArgumentException(model.getClass() + " cannot be undone.");
        };
    }

    private static boolean upserts(Object options) {
        return switch (options) {
            case UpdateOptions update -> update.isUpsert();
            case ReplaceOptions replace -> replace.isUpsert();
            case FindOneAndUpdateOptions update -> update.isUpsert();
            case FindOneAndReplaceOptions replace -> replace.isUpsert();
            default -> false;
        };
    }

    private static Touch inserted(Object document, CodecRegistry codecs) {
        giveId(document.getClass(), document, codecs);
        BsonDocument fields = BsonDocumentWrapper.asBsonDocument(document, codecs);
        if (fields.containsKey("_id")) {
            return new Touch(Filters.eq(fields.get("_id")), true);
        }
        // A record has no place for an id, so it is known by its content.
        var content = new BsonDocument();
        fields.forEach((name, value) -> content.put(name, new BsonDocument("$eq", value)));
        return new Touch(content, true);
    }

    /** As the driver would, a moment later. */
    private static <T> void giveId(Class<T> type, Object document, CodecRegistry codecs) {
        if (codecs.get(type) instanceof CollectibleCodec<T> codec) {
            codec.generateIdIfAbsentFromDocument(type.cast(document));
        }
    }
}
