package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes records as rows of one table. It refuses what PostgreSQL would drop or round without saying so. */
final class CopyEncoder {
    private static final int MAX_WHOLE_DIGITS = 20;

    private final PostgresTable table;
    private final Map<String, Optional<PostgresTable.Column>> columnOfField = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    /** The fields of the row before, which are most likely those of the next. */
    private final List<Slot> slots = new ArrayList<>();

    /** Their columns, once known. */
    private @Nullable List<PostgresTable.Column> used;

    /**
     * @param column null if the field has none, or an earlier field has taken it
     * @param verbatim whether the column neither rounds nor holds JSON, so that most values need no second look
     */
    private record Slot(String field, PostgresTable.@Nullable Column column, boolean verbatim, boolean whole) {}

    CopyEncoder(PostgresTable table) {
        this.table = table;
    }

    /** Throws a {@code ProblemException}. */
    CopyRow write(Delivery delivery, String key) {
        text.setLength(0);
        int place = 0;
        for (Map.Entry<String, JsonNode> field : delivery.data().properties()) {
            append(slot(place++, field.getKey()), field.getValue());
        }
        forgetSlotsFrom(place);
        if (text.isEmpty()) {
            throw new ProblemException(Problem.of(
                    Problem.Type.TARGET_REFUSED,
                    "the record has no value for any column of " + table.name(),
                    "Fill it in, or filter such records out."));
        }
        text.setCharAt(text.length() - 1, '\n');
        if (used == null) {
            used = slots.stream()
                    .flatMap(slot -> Stream.ofNullable(slot.column()))
                    .toList();
        }
        return new CopyRow(delivery, key, used, text.toString());
    }

    private void append(Slot slot, JsonNode value) {
        PostgresTable.Column column = slot.column();
        if (column == null) {
            if (value.isNull()) {
                return;
            }
            throw TableCells.refusal(
                    slot.field(),
                    value,
                    "has no column of its own in the table " + table.name(),
                    "Add the column, or rename or remove the field with a step. A column's name has at most 63 bytes.");
        }
        if (!slot.verbatim() || !appendedVerbatim(slot, value)) {
            text.append(value.isNull() ? "\\N" : escape(cell(slot.field(), value, column)));
        }
        text.append('\t');
    }

    private boolean appendedVerbatim(Slot slot, JsonNode value) {
        if (value.isTextual() && isOrdinary(value.textValue())) {
            text.append(value.textValue());
        } else if (value.isLong() || value.isInt()) {
            text.append(value.longValue());
        } else if (value.isBigDecimal() && !slot.whole()) {
            text.append(TableCells.text(slot.field(), value));
        } else if (value.isBoolean()) {
            text.append(value.booleanValue());
        } else {
            return false;
        }
        return true;
    }

    private Slot slot(int place, String field) {
        if (place == slots.size() || !slots.get(place).field().equals(field)) {
            forgetSlotsFrom(place);
            used = null;
            slots.add(columnOfField
                    .computeIfAbsent(field, table::column)
                    .filter(column -> slots.stream().noneMatch(slot -> column.equals(slot.column())))
                    .map(column -> new Slot(
                            field,
                            column,
                            !rounds(column) && !column.type().startsWith("json"),
                            column.type().startsWith("int")))
                    .orElseGet(() -> new Slot(field, null, false, false)));
        }
        return slots.get(place);
    }

    private void forgetSlotsFrom(int place) {
        if (place < slots.size()) {
            slots.subList(place, slots.size()).clear();
            used = null;
        }
    }

    private static boolean rounds(PostgresTable.Column column) {
        return column.scale() != null || column.type().startsWith("float");
    }

    private static String cell(String field, JsonNode value, PostgresTable.Column column) {
        String text = TableCells.text(field, value);
        if (text.indexOf('\0') >= 0) {
            throw TableCells.refusal(
                    field, value, "holds a NUL character, and PostgreSQL stores none", "Remove the character.");
        }
        BigDecimal number = value.isDouble() ? null : number(value, column);
        if (number != null && !isExact(number, column)) {
            throw TableCells.refusal(
                    field,
                    value,
                    "would be rounded in the column " + column.name(),
                    "Round the value with a step, or widen the column.");
        }
        return switch (column.type()) {
            case "json", "jsonb" -> value.toString();
            // 10.0 is a whole number, though not to PostgreSQL.
            case "int2", "int4", "int8" ->
                (value.isFloatingPointNumber()
                                && Math.abs((long) value.decimalValue().scale()) < MAX_WHOLE_DIGITS)
                        ? value.decimalValue().stripTrailingZeros().toPlainString()
                        : text;
            default -> text;
        };
    }

    /** A file with no schema gives its numbers as text, and PostgreSQL would round those too. */
    private static @Nullable BigDecimal number(JsonNode value, PostgresTable.Column column) {
        if (!rounds(column)) {
            return null;
        }
        try {
            return value.isNumber()
                    ? value.decimalValue()
                    : new BigDecimal(value.asText().strip());
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static boolean isExact(BigDecimal number, PostgresTable.Column column) {
        Integer scale = column.scale();
        if (scale != null) {
            return number.scale() <= scale || number.stripTrailingZeros().scale() <= scale || number.signum() == 0;
        }
        String near = column.type().equals("float4")
                ? Float.toString(number.floatValue())
                : Double.toString(number.doubleValue());
        return !near.contains("Infinity") && new BigDecimal(near).compareTo(number) == 0;
    }

    /** Whether it has nothing to escape or to refuse. */
    private static boolean isOrdinary(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '\\' || Character.isSurrogate(c)) {
                return false;
            }
        }
        return true;
    }

    private static String escape(String text) {
        return isOrdinary(text)
                ? text
                : text.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r");
    }
}
