package dev.sluice.domain.model.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.values.NullValue;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.schema.CellText;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries values between JSON and CEL. A whole number in a field typed int is CEL's int, any other number is a
 * {@link Fraction}, and a file's text that may be a number is a {@link CellText}.
 */
final class CelValues {
    private CelValues() {}

    /** {@code path} leads from the record to the value. */
    static Object toCel(JsonNode value, List<FieldKey.Part> path, RecordContext context) {
        return switch (value.getNodeType()) {
            case OBJECT -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                value.forEachEntry((name, field) ->
                        fields.put(name, toCel(field, longer(path, new FieldKey.Part.Name(name)), context)));
                yield fields;
            }
            case ARRAY ->
                IntStream.range(0, value.size())
                        .mapToObj(i -> toCel(value.get(i), longer(path, new FieldKey.Part.Index(i)), context))
                        .toList();
            case NUMBER -> {
                Fraction number = Fraction.of(value.decimalValue());
                yield number.isWhole() && context.typeOf(new FieldKey(path)) == FieldType.INT
                        ? (Object) value.longValue()
                        : number;
            }
            case BOOLEAN -> value.booleanValue();
            case NULL, MISSING -> NullValue.NULL_VALUE;
            case STRING, BINARY, POJO ->
                Objects.<Object>requireNonNullElse(context.cell(new FieldKey(path), value), value.asText());
        };
    }

    static Map<String, Object> toCel(Metadata metadata) {
        Map<String, Object> fields = new LinkedHashMap<>();
        Json.tree(metadata)
                .forEachEntry((name, value) ->
                        fields.put(name, value.isNumber() ? (Object) value.longValue() : value.asText()));
        return fields;
    }

    /** The value in CEL's own types, for a function that does no arithmetic. A list's items are converted too. */
    static Object plain(Object value) {
        return value instanceof List<?> items
                ? items.stream().map(CelValues::plainScalar).toList()
                : plainScalar(value);
    }

    /** A result can hold the same list many times over, so converting it counts towards the cost. */
    static JsonNode toJson(@Nullable Object value, EvaluationCost cost) {
        cost.add(value);
        return switch (value) {
            case NullValue _ -> NullNode.getInstance();
            case Boolean truth -> BooleanNode.valueOf(truth);
            case Long whole -> LongNode.valueOf(whole);
            case Fraction number
            when number.isWhole() -> LongNode.valueOf(number.numerator().longValue());
            case Fraction number ->
                DecimalNode.valueOf(ExactOperations.number(number).toDecimal());
            case CellText cell -> TextNode.valueOf(cell.text());
            case String _, Instant _, Duration _ -> TextNode.valueOf(String.valueOf(value));
            case List<?> items ->
                Json.array()
                        .addAll(items.stream().map(item -> toJson(item, cost)).toList());
            case Map<?, ?> fields -> {
                ObjectNode object = Json.object();
                fields.forEach((name, field) -> object.set(String.valueOf(name), toJson(field, cost)));
                yield object;
            }
            case null, default -> throw new Expression.EvaluationException("the result has no form in JSON");
        };
    }

    private static Object plainScalar(Object value) {
        return switch (value) {
            case CellText cell -> cell.text();
            case Fraction number when number.isWhole() -> number.numerator().longValue();
            case Fraction number -> ExactOperations.number(number).toDecimal().doubleValue();
            default -> value;
        };
    }

    private static List<FieldKey.Part> longer(List<FieldKey.Part> path, FieldKey.Part part) {
        List<FieldKey.Part> longer = new ArrayList<>(path);
        longer.add(part);
        return longer;
    }
}
