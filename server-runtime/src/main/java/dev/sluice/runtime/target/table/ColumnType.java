package dev.sluice.runtime.target.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.Schema;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The type of a column in a target that has typed columns. */
public enum ColumnType {
    BOOLEAN,
    INTEGER,
    DOUBLE,
    DECIMAL,
    DATE,
    TIMESTAMP,
    TEXT,
    JSON;

    /**
     * The columns of these records: the schema's fields that they have, and then the others as they first appear. A
     * column has the schema's type unless a step has made something else of its values. Other numbers are decimals, as the
     * next record's may not be whole.
     */
    public static Map<String, ColumnType> of(Schema schema, List<ObjectNode> records) {
        Set<String> names = new LinkedHashSet<>();
        records.forEach(record -> record.fieldNames().forEachRemaining(names::add));
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        for (Field field : schema.fields()) {
            field.key()
                    .topLevelName()
                    .filter(names::contains)
                    .ifPresent(name -> columns.put(name, fitting(name, records, of(field.type()))));
        }
        names.forEach(name -> columns.computeIfAbsent(name, _ -> fitting(name, records, TEXT)));
        return columns;
    }

    private static ColumnType of(FieldType type) {
        return switch (type) {
            case STRING, TIME -> TEXT;
            case INT -> INTEGER;
            case DECIMAL -> DECIMAL;
            case DOUBLE -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case DATE -> DATE;
            case TIMESTAMP -> TIMESTAMP;
        };
    }

    private static ColumnType fitting(String name, List<ObjectNode> records, ColumnType preferred) {
        List<JsonNode> values = records.stream()
                .filter(record -> record.hasNonNull(name))
                .map(record -> record.get(name))
                .toList();
        return Stream.of(preferred, BOOLEAN, DECIMAL)
                .filter(type -> values.stream().allMatch(type::holds))
                .findFirst()
                .orElse(values.stream().anyMatch(JsonNode::isContainerNode) ? JSON : TEXT);
    }

    private boolean holds(JsonNode value) {
        return switch (this) {
            case BOOLEAN -> value.isBoolean();
            case INTEGER -> value.isIntegralNumber() && value.canConvertToLong();
            case DOUBLE -> value.isDouble();
            case DECIMAL -> value.isNumber();
            case DATE -> parses(value, LocalDate::parse);
            case TIMESTAMP -> parses(value, Instant::parse);
            case TEXT -> value.isTextual();
            case JSON -> true;
        };
    }

    private static boolean parses(JsonNode value, Function<String, Object> parser) {
        try {
            return value.isTextual() && Objects.nonNull(parser.apply(value.textValue()));
        } catch (DateTimeParseException e) {
            return false;
        }
    }
}
