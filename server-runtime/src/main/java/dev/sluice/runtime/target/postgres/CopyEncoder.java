package dev.sluice.runtime.target.postgres;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;
import static dev.sluice.runtime.target.spi.TargetProblems.refused;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes a batch as rows of one table, into one buffer. It refuses what PostgreSQL would silently drop or round. */
final class CopyEncoder {
    private static final int MAX_WHOLE_DIGITS = 20;
    private static final int FIRST_CAPACITY = 1 << 12;

    private final PostgresTable table;
    private final Map<String, Optional<PostgresTable.Column>> columnOfField = new HashMap<>();
    private byte[] buffer = new byte[FIRST_CAPACITY];
    private int size;

    /** The fields of the previous row, which the next row most likely has too. */
    private final List<Slot> slots = new ArrayList<>();

    /** The columns of those fields, once known. */
    private @Nullable List<PostgresTable.Column> used;

    /**
     * @param column null if the field has none, or an earlier field has taken it
     * @param verbatim whether the column neither rounds nor holds JSON, so that most values need no check
     * @param whole whether the column holds integers
     */
    private record Slot(String field, PostgresTable.@Nullable Column column, boolean verbatim, boolean whole) {}

    CopyEncoder(PostgresTable table) {
        this.table = table;
    }

    /** Throws a {@code ProblemException} if the table cannot hold the record exactly. */
    CopyRow write(Delivery delivery, String key) {
        int start = size;
        int position = 0;
        for (Map.Entry<String, JsonNode> field : delivery.data().properties()) {
            append(slot(position++, field.getKey()), field.getValue());
        }
        forgetSlotsFrom(position);
        if (size == start) {
            throw new ProblemException(refused(
                    "the record has no value for any column of " + table.name(),
                    "Fill it in, or filter such records out."));
        }
        buffer[size - 1] = '\n';
        if (used == null) {
            used = slots.stream()
                    .flatMap(slot -> Stream.ofNullable(slot.column()))
                    .toList();
        }
        return new CopyRow(delivery, key, used, start, size);
    }

    /** The bytes of these rows. Rows that are adjacent in the buffer share one piece, and nothing is copied. */
    ByteBuffer[] bytesOf(List<CopyRow> rows) {
        List<ByteBuffer> pieces = new ArrayList<>();
        for (int first = 0, last = 0; last < rows.size(); last++) {
            int end = rows.get(last).end();
            if (last + 1 == rows.size() || rows.get(last + 1).start() != end) {
                int start = rows.get(first).start();
                pieces.add(ByteBuffer.wrap(buffer, start, end - start));
                first = last + 1;
            }
        }
        return pieces.toArray(ByteBuffer[]::new);
    }

    private void append(Slot slot, JsonNode value) {
        PostgresTable.Column column = slot.column();
        if (column == null) {
            if (value.isNull()) {
                return;
            }
            throw badValue(
                    FieldKey.named(slot.field()),
                    value,
                    "has no column of its own in the table " + table.name(),
                    "Add the column, or rename or remove the field with a step. A column's name has at most 63 bytes.");
        }
        String plain = slot.verbatim() ? plainText(slot, value) : null;
        if (plain == null || !putAscii(plain)) {
            put(value.isNull() ? "\\N" : escape(cell(slot.field(), value, column)));
        }
        reserve(1);
        buffer[size++] = '\t';
    }

    /** The text of a value that needs no conversion for its column, or else null. */
    private static @Nullable String plainText(Slot slot, JsonNode value) {
        if (value.isTextual() || value.isLong() || value.isInt() || value.isBoolean()) {
            return value.asText();
        }
        return value.isBigDecimal() && !slot.whole() ? TableCells.text(slot.field(), value) : null;
    }

    /** Writes nothing and returns false unless the text is ASCII with nothing to escape or to refuse. */
    private boolean putAscii(String text) {
        int length = text.length();
        reserve(length);
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '\\') {
                return false;
            }
            buffer[size + i] = (byte) c;
        }
        size += length;
        return true;
    }

    private void put(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
    }

    private void reserve(int length) {
        if (length > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + length));
        }
    }

    private Slot slot(int position, String field) {
        if (position == slots.size() || !slots.get(position).field().equals(field)) {
            forgetSlotsFrom(position);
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
        return slots.get(position);
    }

    private void forgetSlotsFrom(int position) {
        if (position < slots.size()) {
            slots.subList(position, slots.size()).clear();
            used = null;
        }
    }

    private static boolean rounds(PostgresTable.Column column) {
        return column.scale() != null || column.type().startsWith("float");
    }

    private static String cell(String field, JsonNode value, PostgresTable.Column column) {
        String text = TableCells.text(field, value);
        if (text.indexOf('\0') >= 0) {
            throw badValue(
                    FieldKey.named(field),
                    value,
                    "holds a NUL character, and PostgreSQL stores none",
                    "Remove the character.");
        }
        BigDecimal number = value.isDouble() ? null : number(value, column);
        if (number != null && !isExact(number, column)) {
            throw badValue(
                    FieldKey.named(field),
                    value,
                    "would be rounded in the column " + column.name(),
                    "Round the value with a step, or widen the column.");
        }
        return switch (column.type()) {
            case "json", "jsonb" -> value.toString();
            // PostgreSQL refuses 10.0 for an integer column, so it is sent as 10.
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

    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }
}
