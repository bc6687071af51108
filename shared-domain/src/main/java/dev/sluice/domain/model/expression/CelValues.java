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
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries values between JSON and CEL, which has 64-bit integers and doubles but no decimals. */
final class CelValues {
    // The digits that survive in a double. Cutting results to them makes 0.1 * 3 come out as 0.3.
    private static final MathContext DIGITS = new MathContext(15);
    private static final long LARGEST_EXACT = 999_999_999_999_999L;

    private CelValues() {}

    static Object toCel(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                value.properties().forEach(field -> fields.put(field.getKey(), toCel(field.getValue())));
                yield fields;
            }
            case ARRAY -> value.valueStream().map(CelValues::toCel).toList();
            case NUMBER -> number(value);
            case BOOLEAN -> value.booleanValue();
            case NULL, MISSING -> NullValue.NULL_VALUE;
            case STRING, BINARY, POJO -> value.asText();
        };
    }

    /** A result can hold the same list many times over, so converting it counts towards the cost. */
    static JsonNode toJson(@Nullable Object value, EvaluationCost cost) {
        cost.add(value);
        return switch (value) {
            case NullValue _ -> NullNode.getInstance();
            case Boolean truth -> BooleanNode.valueOf(truth);
            case Long whole -> LongNode.valueOf(whole);
            case Double number -> DecimalNode.valueOf(decimal(number));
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

    static BigDecimal decimal(double number) {
        if (!Double.isFinite(number)) {
            throw new Expression.EvaluationException("the result is not a number, as after a division by zero");
        }
        BigDecimal decimal = BigDecimal.valueOf(number).round(DIGITS).stripTrailingZeros();
        return decimal.scale() < 0 && decimal.scale() > -DIGITS.getPrecision() ? decimal.setScale(0) : decimal;
    }

    static double exactDouble(long whole) {
        if (whole > LARGEST_EXACT || whole < -LARGEST_EXACT) {
            throw new Expression.EvaluationException(whole + " has too many digits to be computed with a fraction");
        }
        return (double) whole;
    }

    /** A number that a double would round becomes text. It can be copied, but arithmetic on it fails the record. */
    private static Object number(JsonNode value) {
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return value.longValue();
        }
        double near = value.doubleValue();
        boolean exact =
                value.isDouble() || (Double.isFinite(near) && decimal(near).compareTo(value.decimalValue()) == 0);
        return exact ? near : value.asText();
    }
}
