package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of a target's CSV or Parquet objects. It is stored in {@link ObjectLayouts}, so its names are a stored format.
 *
 * @param type null for a column of JSON
 * @param scale a decimal column's places
 */
record ObjectColumn(String name, @Nullable FieldType type, int scale) {
    /** The most digits that the common query engines read. */
    static final int PRECISION = 38;

    /** Leaves 20 digits before the point, which is enough for any whole number of 64 bits. */
    private static final int DEFAULT_SCALE = 18;

    // Query engines read no further than these years.
    private static final int MAX_YEAR = 200_000;

    static ObjectColumn text(String name) {
        return new ObjectColumn(name, FieldType.STRING, 0);
    }

    static ObjectColumn declared(String name, Field field) {
        return new ObjectColumn(name, field.type(), field.scale() == null ? DEFAULT_SCALE : field.scale());
    }

    /** The column for a field with no declared type. A number is a decimal, because the next one may not be whole. */
    static ObjectColumn startingWith(String name, JsonNode value) {
        FieldType type = switch (value.getNodeType()) {
            case BOOLEAN -> FieldType.BOOLEAN;
            case NUMBER -> value.isDouble() ? FieldType.DOUBLE : FieldType.DECIMAL;
            case ARRAY, OBJECT -> null;
            default -> FieldType.STRING;
        };
        return new ObjectColumn(name, type, DEFAULT_SCALE);
    }

    /** Throws a {@code ProblemException} if the column cannot hold the value exactly. */
    void require(JsonNode value) {
        if (!value.isNull() && !holds(value)) {
            throw badValue(
                    FieldKey.named(name),
                    value,
                    type == FieldType.DECIMAL
                            ? "does not fit its Parquet column, which holds numbers with " + (PRECISION - scale)
                                    + " digits before the point and " + scale + " after it"
                            : "does not fit its Parquet column, whose type is "
                                    + Objects.requireNonNull(type).code(),
                    "A column keeps its type in all objects of a target. Correct or round the value. Or give the field another type or scale in the schema, and the target a new prefix.");
        }
    }

    private boolean holds(JsonNode value) {
        try {
            return switch (type) {
                case null -> true;
                case STRING -> true;
                case BOOLEAN -> value.isBoolean();
                case INT -> value.canConvertToExactIntegral() && value.canConvertToLong();
                case DOUBLE ->
                    value.isNumber()
                            && Double.isFinite(value.doubleValue())
                            && BigDecimal.valueOf(value.doubleValue()).compareTo(value.decimalValue()) == 0;
                case DECIMAL -> value.isNumber() && holds(value.decimalValue().stripTrailingZeros());
                case DATE -> Math.abs(LocalDate.parse(value.asText()).getYear()) <= MAX_YEAR;
                case TIME -> LocalTime.parse(value.asText()).toNanoOfDay() >= 0;
                case TIMESTAMP ->
                    Math.abs(Instant.parse(value.asText())
                                    .atOffset(ZoneOffset.UTC)
                                    .getYear())
                            <= MAX_YEAR;
            };
        } catch (DateTimeException e) {
            return false;
        }
    }

    private boolean holds(BigDecimal number) {
        return number.signum() == 0
                || (number.scale() <= scale && (long) number.precision() - number.scale() <= PRECISION - scale);
    }
}
