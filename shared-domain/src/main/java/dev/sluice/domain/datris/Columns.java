package dev.sluice.domain.datris;

import static dev.sluice.domain.datris.ConfigValues.known;
import static dev.sluice.domain.datris.ConfigValues.leave;
import static dev.sluice.domain.datris.ConfigValues.lowerCase;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.spec.Spec;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The columns of a Datris pipeline, from its two schemas. Datris writes every name in lower case, and only the
 * destination's schema gives types.
 */
final class Columns {

    private static final Pattern TEXT = Pattern.compile("(?:var)?char\\(([1-9]\\d{0,8})\\)");
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(([1-9]\\d?)(?:,(\\d\\d?))?\\)");
    private static final int MOST_DIGITS = 38;

    /** The most that a pattern can count. */
    private static final int LONGEST_CHECKED_TEXT = 1000;

    private final Map<String, Spec> read;
    private final Map<String, Spec> written;

    Columns(Spec sourceSchema, Spec destinationSchema) {
        read = fields(sourceSchema);
        written = destinationSchema.isPresent() ? fields(destinationSchema) : read;
    }

    /** Whether Datris keeps each record whole, in the one field {@code _json} or {@code _xml}. */
    boolean isDocument(String field) {
        return read.keySet().equals(Set.of(field));
    }

    /** In the source's order. None if records are kept whole. */
    List<String> names() {
        return isDocument("_json") || isDocument("_xml") ? List.of() : List.copyOf(read.keySet());
    }

    /** The columns that the destination's schema leaves out. */
    List<String> dropped() {
        return names().stream().filter(name -> !written.containsKey(name)).toList();
    }

    /** The fields of the pipeline's schema. In Datris, only a PostgreSQL table limits the length of text. */
    ArrayNode schema(boolean limitsText, Notes notes) {
        ArrayNode schema = Json.array();
        for (String name : names()) {
            ObjectNode field = schema.addObject().put("name", name).put("type", FieldType.STRING.code());
            if (written.containsKey(name)) {
                type(written.get(name).get("type"), field, limitsText, notes);
            }
            Spec protection = Objects.requireNonNull(read.get(name)).get("protect");
            if (protection.isPresent()) {
                field.put("sensitive", true);
            }
        }
        written.forEach((name, field) -> {
            if (!read.containsKey(name)) {
                notes.add(
                        field,
                        "The source has no column " + name + ", so nothing is written to it unless a step sets it.");
            }
        });
        return schema;
    }

    private static Map<String, Spec> fields(Spec schema) {
        Map<String, Spec> fields = new LinkedHashMap<>();
        for (Spec field :
                known(schema, "dbName", "fields", "schemaVersion").get("fields").items()) {
            leave(
                    known(field, "name", "type", "protect").get("protect"),
                    "This field would be delivered unprotected. Add a mask, hash or remove_key step. Sluice's hashes differ from those of Datris, and it keeps the raw file.");
            String name = lowerCase(field.get("name").text());
            if (!name.matches("[^$\\p{Cntrl}]+") || fields.putIfAbsent(name, field) != null) {
                field.get("name").refuse("This name is repeated, or no column can have it. Add the field by hand.");
            }
        }
        return fields;
    }

    private static void type(Spec given, ObjectNode field, boolean limitsText, Notes notes) {
        String type = lowerCase(given.text()).replace(" ", "");
        Matcher text = TEXT.matcher(type);
        switch (type) {
            case "string", "boolean", "date", "timestamp" -> field.put("type", type);
            case "float", "double" -> field.put("type", "double");
            case "bigint" -> field.put("type", "int");
            case "int" -> field.put("type", "int").put("min", Integer.MIN_VALUE).put("max", Integer.MAX_VALUE);
            case "tinyint", "smallint" ->
                field.put("type", "int").put("min", (int) Short.MIN_VALUE).put("max", (int) Short.MAX_VALUE);
            default -> {
                if (!text.matches()) {
                    decimal(type, given, field);
                } else if (limitsText && Integer.parseInt(text.group(1)) <= LONGEST_CHECKED_TEXT) {
                    field.put("pattern", "(?s).{0," + text.group(1) + "}");
                } else if (limitsText) {
                    notes.add(given, "A length of over 1,000 is checked only by a table that already has this column.");
                }
            }
        }
    }

    private static void decimal(String type, Spec given, ObjectNode field) {
        Matcher parts = DECIMAL.matcher(type);
        int digits = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        int scale = digits == 0 || parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        if (digits == 0 || digits > MOST_DIGITS || scale > digits) {
            given.refuse("Datris has no such type, so the field is text. Choose its type in the schema.");
            return;
        }
        BigDecimal largest = new BigDecimal("9".repeat(digits)).movePointLeft(scale);
        field.put("type", "decimal")
                .put("scale", scale)
                .put("min", largest.negate())
                .put("max", largest);
    }
}
