package dev.sluice.runtime.target.mongo;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.model.record.FieldKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

/** The stored names that lead to a field. As in MongoDB's queries, a path leads through every item of a list. */
record FieldPath(List<String> names) {
    static FieldPath of(FieldKey key) {
        List<String> names = new ArrayList<>();
        for (FieldKey.Part part : key.parts()) {
            if (part instanceof FieldKey.Part.Name(String name)) {
                names.add(names.isEmpty() ? BsonEncoder.storedName(name) : name);
            }
        }
        return new FieldPath(names);
    }

    static List<FieldPath> of(Collection<FieldKey> keys) {
        return keys.stream().map(FieldPath::of).toList();
    }

    /** Whether {@link #toString} can name the field in a query. */
    boolean isAddressable() {
        return names.stream().allMatch(name -> name.matches("[^$.\\x00][^.\\x00]*"));
    }

    /** The filter for documents that have text here in which the pattern is found. */
    Bson hasText(String pattern) {
        if (isAddressable()) {
            return Filters.regex(toString(), pattern);
        }
        Document isText = new Document("$eq", List.of(new Document("$type", expression()), "string"));
        Document matches = new Document("$regexMatch", new Document("input", expression()).append("regex", pattern));
        return Filters.expr(new Document("$cond", List.of(isText, matches, false)));
    }

    /** The field's value as an aggregation expression, whatever its names are. It does not enter lists. */
    Object expression() {
        Object value = "$$ROOT";
        for (String name : names) {
            value = new Document(
                    "$getField", new Document("field", new Document("$literal", name)).append("input", value));
        }
        return value;
    }

    @Override
    public String toString() {
        return String.join(".", names);
    }
}
