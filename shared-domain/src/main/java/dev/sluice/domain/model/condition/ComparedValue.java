package dev.sluice.domain.model.condition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.CellText;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.ValueFormat;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One side of a check, with the rules by which it compares with the other. */
record ComparedValue(Operand operand, JsonNode json, RecordContext context) {
    private static final int DAY_LENGTH = "2026-03-15".length();

    static ComparedValue read(Operand operand, JsonNode record, RecordContext context) {
        return new ComparedValue(operand, operand.read(record, context.metadata()), context);
    }

    boolean hasItem(ComparedValue wanted) {
        return json.isArray()
                && json.valueStream().anyMatch(item -> wanted.sameAs(new ComparedValue(operand, item, context)));
    }

    /** Throws a {@link ProblemException} for a number and a cell such as 1,250, which may or may not be that number. */
    boolean sameAs(ComparedValue other) {
        CellText cell = cell();
        CellText otherCell = other.cell();
        if (cell != null && other.json.isNumber()) {
            return cell.looksNumeric() && number().compareTo(other.number()) == 0;
        }
        if (otherCell != null && json.isNumber()) {
            return other.sameAs(this);
        }
        if (cell != null && otherCell != null && cell.sameAs(otherCell)) {
            return true;
        }
        JsonNode left = typedLike(other);
        JsonNode right = other.typedLike(this);
        return (left.isTextual() && right.isTextual())
                ? order(left.textValue(), right.textValue()) == 0
                : Values.equal(left, right);
    }

    /** Empty if a side is null, or is a blank cell beside a number. Throws a {@link ProblemException} if there is no order. */
    OptionalInt order(ComparedValue other) {
        if (json.isNull() || other.json.isNull()) {
            return OptionalInt.empty();
        }
        if ((json.isNumber() && other.json.isNumber()) || ordersAsNumberWith(other) || other.ordersAsNumberWith(this)) {
            return Values.isEmpty(json) || Values.isEmpty(other.json)
                    ? OptionalInt.empty()
                    : OptionalInt.of(number().compareTo(other.number()));
        }
        if (json.isTextual() && other.json.isTextual()) {
            return OptionalInt.of(
                    order(typedLike(other).asText(), other.typedLike(this).asText()));
        }
        throw incomparable("is " + Values.kind(json) + " and cannot be ordered against " + Values.kind(other.json));
    }

    private boolean ordersAsNumberWith(ComparedValue other) {
        CellText cell = cell();
        if (cell == null || !other.json.isTextual()) {
            return cell != null && other.json.isNumber();
        }
        CellText otherCell = other.cell();
        return otherCell == null ? cell.ordersAsNumberWith(other.json.textValue()) : cell.ordersAsNumberWith(otherCell);
    }

    private BigDecimal number() {
        if (json.isNumber()) {
            return json.decimalValue();
        }
        CellText cell = cell();
        BigDecimal number = (cell == null ? CellText.untyped(json.asText()) : cell).number();
        if (number == null) {
            throw incomparable(
                    cell != null && cell.isUnclear()
                            ? "may have its point between thousands, as the file seems to have decimal commas"
                            : "is not a number in plain form (1234.5) and cannot be compared with one");
        }
        return number;
    }

    /** Beside a field typed time or boolean, text such as 7:10 or yes is read as that type if it can be. */
    private JsonNode typedLike(ComparedValue other) {
        if (!json.isTextual() || Values.isEmpty(json)) {
            return json;
        }
        FieldType type = type() == FieldType.TIME ? FieldType.TIME : other.type();
        try {
            return type == FieldType.TIME || (type == FieldType.BOOLEAN && other.json.isBoolean())
                    ? type.convert("", json, ValueFormat.PLAIN)
                    : json;
        } catch (ProblemException e) {
            return json;
        }
    }

    private @Nullable FieldType type() {
        return operand instanceof Operand.Field(FieldKey key) ? context.typeOf(key) : null;
    }

    private @Nullable CellText cell() {
        return operand instanceof Operand.Field(FieldKey key) ? context.cell(key, json) : null;
    }

    private ProblemException incomparable(String complaint) {
        return new ProblemException(Problem.ofValue(
                Problem.Type.INCOMPARABLE_VALUES,
                operand.toString(),
                json,
                complaint,
                "Correct the value, or give the field a type in the schema."));
    }

    /** Compares two timestamps by time, as 09:30:00.250Z sorts before 09:30:00Z as text. Other text as text. */
    private static int order(String left, String right) {
        Instant first = timestamp(left);
        Instant second = first == null ? null : timestamp(right);
        return first == null || second == null ? left.compareTo(right) : first.compareTo(second);
    }

    private static @Nullable Instant timestamp(String text) {
        if (text.length() <= DAY_LENGTH || text.charAt(DAY_LENGTH) != 'T' || text.charAt(4) != '-') {
            return null;
        }
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
