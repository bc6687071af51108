package dev.sluice.domain.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.domain.record.Values;
import dev.sluice.domain.spec.Spec;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a field holds. */
public enum FieldType {
    STRING("text"),
    INT("a whole number"),
    DECIMAL("a decimal"),
    DOUBLE("a number"),
    BOOLEAN("true or false"),
    DATE("a date"),
    TIMESTAMP("a timestamp");

    private final String noun;

    FieldType(String noun) {
        this.noun = noun;
    }

    public static List<String> codes() {
        return Arrays.stream(values())
                .map(type -> type.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    public static FieldType parse(Spec spec) {
        return spec.choice("type", codes())
                .map(code -> valueOf(code.toUpperCase(Locale.ROOT)))
                .orElse(STRING);
    }

    /** Reads the optional format of a field of this type. */
    public @Nullable String parseFormat(Spec spec) {
        return spec.optionalText().orElse(null);
    }

    /** The value as this type; an empty one is null. Throws a {@link ProblemException} that names {@code field}. */
    public JsonNode convert(String field, JsonNode value, @Nullable String format) {
        if (this == STRING ? value.isNull() || "".equals(value.textValue()) : Values.isEmpty(value)) {
            return NullNode.getInstance();
        }
        try {
            if (!value.isContainerNode()) {
                return read(value.asText(), format);
            }
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw invalid(field, value);
        }
        throw invalid(field, value);
    }

    private JsonNode read(String text, @Nullable String format) {
        String bare = text.strip();
        return switch (this) {
            case STRING -> TextNode.valueOf(text);
            case INT -> JsonNodeFactory.instance.numberNode(new BigDecimal(bare).longValueExact());
            case DECIMAL -> DecimalNode.valueOf(new BigDecimal(bare));
            case DOUBLE -> DoubleNode.valueOf(new BigDecimal(bare).doubleValue());
            case BOOLEAN ->
                switch (bare.toLowerCase(Locale.ROOT)) {
                    case "true" -> BooleanNode.TRUE;
                    case "false" -> BooleanNode.FALSE;
                    default -> throw new IllegalArgumentException(bare);
                };
            case DATE ->
                TextNode.valueOf(LocalDate.parse(
                                bare,
                                format == null
                                        ? DateTimeFormatter.ISO_DATE
                                        : DateTimeFormatter.ofPattern(format, Locale.ENGLISH))
                        .toString());
            case TIMESTAMP ->
                TextNode.valueOf(OffsetDateTime.parse(bare).toInstant().toString());
        };
    }

    private ProblemException invalid(String field, JsonNode value) {
        return new ProblemException(Problem.ofValue(
                Problem.Type.INVALID_VALUE,
                field,
                value,
                "is not " + noun,
                "Correct the value, or change the field's type."));
    }
}
