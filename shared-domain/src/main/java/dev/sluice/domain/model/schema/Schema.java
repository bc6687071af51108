package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields that a pipeline types and checks. Fields that it does not name pass through. */
public record Schema(List<Field> fields) {
    public static final Schema NONE = new Schema(List.of());

    public static Schema parse(Spec spec) {
        if (!spec.isPresent()) {
            return NONE;
        }
        List<Field> fields = new ArrayList<>();
        Set<FieldKey> seen = new HashSet<>();
        for (Spec item : spec.object("fields").get("fields").items()) {
            Field field = Field.parse(item);
            if (!seen.add(field.key())) {
                item.get("name").refuse("The schema names " + field.name() + " twice. Remove one.");
            }
            fields.add(field);
        }
        return new Schema(List.copyOf(fields));
    }

    /**
     * A typed copy of the record. Throws a {@code ProblemException} for the first field that is wrong.
     *
     * @param columnFormats by field name, how the record's file writes that column
     */
    public ObjectNode apply(ObjectNode record, Map<String, String> columnFormats) {
        ObjectNode typed = TableHeader.copy(record);
        for (Field field : fields) {
            field.apply(typed, columnFormats.get(field.name()));
        }
        return typed;
    }
}
