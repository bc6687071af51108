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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes records as rows of one table. It refuses what PostgreSQL would drop or round without saying so. */
final class LineWriter {
    private static final int MAX_WHOLE_DIGITS = 20;

    private final Table table;
    private final Map<String, Optional<Table.Column>> columns = new HashMap<>();
    private final StringBuilder text = new StringBuilder();
    private List<Table.Column> lastUsed = List.of();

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
            Table.Column column =
                    columns.computeIfAbsent(field.getKey(), table::column).orElse(null);
            // As far as a row has the columns of the one before, it has none twice.
            likeLast = likeLast
                    && used.size() < lastUsed.size()
                    && lastUsed.get(used.size()).equals(column);
            if (column != null && (likeLast || !used.contains(column))) {
                used.add(column);
                if (value.isNull()) {
                    text.append("\\N");
                } else {
                    append(cell(field.getKey(), value, column));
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
        if (column.scale() == null && !column.type().startsWith("float")) {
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

    private void append(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) <= '\r' || cell.charAt(i) == '\\') {
                text.append(cell.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r"));
                return;
            }
        }
        text.append(cell);
    }
}
