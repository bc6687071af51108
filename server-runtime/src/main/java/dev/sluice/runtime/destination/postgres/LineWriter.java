package dev.sluice.runtime.destination.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.runtime.destination.table.Cells;
import dev.sluice.runtime.execution.Destination.Delivery;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes records as rows of one table. It refuses what PostgreSQL would drop or round without saying so. */
final class LineWriter {
    private static final int MAX_WHOLE_DIGITS = 20;

    private final Table table;
    private final Map<String, Slot> slots = new HashMap<>();
    private final StringBuilder text = new StringBuilder();
    private List<Table.Column> lastUsed = List.of();

    /** {@code verbatim} says that the column neither rounds nor holds JSON, so most values need no second look. */
    private record Slot(Table.@Nullable Column column, boolean verbatim) {}

    LineWriter(Table table) {
        this.table = table;
    }

    /** Throws a {@code ProblemException}. */
    Line write(Delivery delivery, String key) {
        List<Table.Column> used = new ArrayList<>(lastUsed.size());
        boolean likeLast = true;
        text.setLength(0);
        for (Map.Entry<String, JsonNode> field : delivery.data().properties()) {
            JsonNode value = field.getValue();
            Slot slot = slot(field.getKey());
            Table.Column column = slot.column();
            // As far as a row has the columns of the one before, it has none twice.
            likeLast = likeLast
                    && used.size() < lastUsed.size()
                    && lastUsed.get(used.size()).equals(column);
            if (column != null && (likeLast || !used.contains(column))) {
                used.add(column);
                if (value.isNull()) {
                    text.append("\\N");
                } else if (slot.verbatim() && (value.isLong() || value.isInt())) {
                    text.append(value.longValue());
                } else if (slot.verbatim() && value.isTextual() && isOrdinary(value.textValue())) {
                    text.append(value.textValue());
                } else {
                    text.append(escape(cell(field.getKey(), value, column)));
                }
                text.append('\t');
            } else if (!value.isNull()) {
                throw Cells.refusal(
                        field.getKey(),
                        value,
                        "has no column of its own in the table " + table.name(),
                        "Add the column, or rename or remove the field with a step. A column's name has at most 63 bytes.");
            }
        }
        if (used.isEmpty()) {
            throw new ProblemException(Problem.of(
                    Problem.Type.TARGET_REFUSED,
                    "the record has no value for any column of " + table.name(),
                    "Fill it in, or filter such records out."));
        }
        text.setCharAt(text.length() - 1, '\n');
        lastUsed = likeLast && used.size() == lastUsed.size() ? lastUsed : used;
        return new Line(delivery, key, lastUsed, text.toString());
    }

    private Slot slot(String field) {
        Slot slot = slots.get(field);
        if (slot == null) {
            Table.Column column = table.column(field).orElse(null);
            slot = new Slot(
                    column, column != null && !rounds(column) && !column.type().startsWith("json"));
            slots.put(field, slot);
        }
        return slot;
    }

    private static boolean rounds(Table.Column column) {
        return column.scale() != null || column.type().startsWith("float");
    }

    private static String cell(String field, JsonNode value, Table.Column column) {
        String text = Cells.text(field, value);
        if (text.indexOf('\0') >= 0) {
            throw Cells.refusal(
                    field, value, "holds a NUL character, and PostgreSQL stores none", "Remove the character.");
        }
        BigDecimal number = value.isDouble() ? null : number(value, column);
        if (number != null && !isExact(number, column)) {
            throw Cells.refusal(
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
    private static @Nullable BigDecimal number(JsonNode value, Table.Column column) {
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

    private static boolean isExact(BigDecimal number, Table.Column column) {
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
