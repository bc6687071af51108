package dev.sluice.runtime.target.postgres;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a field's values by the type of its column, and writes them in a form that the server can read in only one way.
 * It refuses what the server would guess at, round or drop.
 */
final class CellEncoder {
    private static final Pattern IDENTIFIER = Pattern.compile("^\\s*(\\+|-?0\\d)|\\d[eE]");
    private static final Pattern FRACTION = Pattern.compile("\\.(\\d+)(?=\\s*(?:[sSZ]|$))");
    private static final Pattern WITH_OFFSET = Pattern.compile("(.+?) ?(Z|[+-]\\d\\d(?::?\\d\\d)?)");
    private static final Pattern RANGE = Pattern.compile("([\\[(])\"?([^\",]*)\"?, ?\"?([^\",]*)\"?([])])");

    private final String field;
    private final String name;
    private final TableColumn column;
    private final @Nullable FieldType type;
    private final boolean text;
    private final boolean json;
    private final boolean own;
    private final boolean key;
    private final ValueFormat format;
    private final boolean exact;
    private final boolean holdsJson;

    /**
     * @param own whether Sluice made the column, so that its type may rest on nothing but the field's first value
     * @param format how the record's file writes the field
     * @param exact whether that file means NaN as a number, and not as a missing value
     * @param holdsJson whether the field has JSON values there, so that its text is a JSON string
     */
    CellEncoder(
            String field,
            TableColumn column,
            boolean own,
            boolean key,
            ValueFormat format,
            boolean exact,
            boolean holdsJson) {
        this.holdsJson = holdsJson;
        this.exact = exact;
        this.field = field;
        this.name = FieldKey.named(field).toString();
        this.column = column;
        this.type = column.fieldType();
        this.text = column.isText();
        this.json = column.type().equals("json") || column.type().equals("jsonb");
        this.own = own;
        this.key = key;
        this.format = format;
    }

    /** Null for NULL. Throws a {@code ProblemException} if the column cannot hold the value exactly. */
    @Nullable
    String encode(JsonNode value, boolean fromFile) {
        if (own && !keepsItsKind(value, fromFile)) {
            throw refusal(
                    value,
                    "is unlike the values for which the column " + column.name() + " was made " + column.cast(),
                    "Correct the value, or change the column's type to text and replay the record.");
        }
        if (key && isBlank(value)) {
            throw refusal(value, "cannot serve as the target's key", "Give the field a value that is not empty.");
        }
        return column.array() && !isBlank(value) ? array(value) : single(value);
    }

    /** After 1234, "01234" shows that the field is no number. A file has no other way to write NULL than a blank. */
    private boolean keepsItsKind(JsonNode value, boolean fromFile) {
        if (value.isNull() || (type != FieldType.DECIMAL && type != FieldType.BOOLEAN)) {
            return true;
        }
        if (isBlank(value)) {
            return fromFile;
        }
        return type == FieldType.BOOLEAN
                ? value.isBoolean() || value.asText().matches("(?i)true|false")
                : !value.isTextual() || !IDENTIFIER.matcher(value.textValue()).find();
    }

    private @Nullable String single(JsonNode value) {
        if (json && (own || column.array())) {
            return value.isNull() ? null : json(value);
        }
        if (json && holdsJson && value.isTextual()) {
            return isDocumentKeptAsText(value.textValue()) ? plain(value) : json(value);
        }
        if (text ? value.isNull() : isBlank(value)) {
            return null;
        }
        if (json) {
            return value.isTextual() && isJson(value) ? plain(value) : json(value);
        }
        if (type == null) {
            return column.type().equals("interval") ? cut(plain(value), value) : plain(value);
        }
        if (type.isNumber()) {
            return number(type, value);
        }
        if (column.type().endsWith("range")) {
            return range(type, value);
        }
        if (column.type().equals("timetz")) {
            Matcher parts = WITH_OFFSET.matcher(value.asText().strip());
            if (parts.matches()) {
                return typed(type, TextNode.valueOf(parts.group(1))) + parts.group(2);
            }
        }
        return typed(type, value);
    }

    /** As in a schema, an unbreakable space is a space. */
    private static boolean isBlank(JsonNode value) {
        String given = value.textValue();
        if (given == null) {
            return value.isNull();
        }
        return (given.isEmpty() || given.charAt(0) <= ' ' || given.charAt(0) > '~')
                && given.replace('\u00A0', ' ').isBlank();
    }

    private String plain(JsonNode value) {
        String cell = TableCells.text(field, value);
        if (cell.indexOf('\0') >= 0) {
            throw refusal(value, "holds a NUL character, and PostgreSQL stores none", "Remove the character.");
        }
        if (cell.length() > column.length() && cell.codePointCount(0, cell.length()) > column.length()) {
            throw refusal(
                    value, "is too long for the column " + column.name(), "Shorten the value, or widen the column.");
        }
        return cell;
    }

    private String json(JsonNode value) {
        return plain(TextNode.valueOf(value.toString()));
    }

    /** A pull writes a document that no record could hold as its text. */
    private static boolean isDocumentKeptAsText(String given) {
        try {
            return Json.parse(given).isContainerNode() && !Json.fitsInRecord(given);
        } catch (MalformedJsonException e) {
            return false;
        }
    }

    /** Other text is stored as a JSON string, unless it starts as an object or a list does. */
    private boolean isJson(JsonNode value) {
        try {
            Json.parse(value.textValue());
            return true;
        } catch (MalformedJsonException e) {
            if (value.textValue().matches("(?s)\\s*[\\[{].*")) {
                throw refusal(value, "is not well-formed JSON", "Correct the value.");
            }
            return false;
        }
    }

    private String number(FieldType as, JsonNode value) {
        if (as == FieldType.INT) {
            return (value.isIntegralNumber() ? value : read(as, value)).asText();
        }
        if (exact && value.isTextual() && value.textValue().matches("NaN|-?Infinity")) {
            return value.textValue();
        }
        // The server does not read an exponent in money, and a double is written with one.
        JsonNode number = value.isNumber() && !column.type().equals("money") ? value : read(as, value);
        if (!isExact(number)) {
            throw refusal(
                    value,
                    "would be rounded in the column " + column.name(),
                    "Round the value with a step, or widen the column.");
        }
        String cell = TableCells.text(field, number);
        return column.type().equals("money") ? cell.replace(".", column.point()) : cell;
    }

    private boolean isExact(JsonNode number) {
        return switch (column.type()) {
            case "float4" -> isSame(number.floatValue(), Float.toString(number.floatValue()), number);
            case "float8" ->
                number.isDouble() || isSame(number.doubleValue(), Double.toString(number.doubleValue()), number);
            default ->
                number.decimalValue().scale() <= column.scale()
                        || number.decimalValue().signum() == 0
                        || number.decimalValue().stripTrailingZeros().scale() <= column.scale();
        };
    }

    /** Programs print a binary fraction in its shortest form, or with more digits: 0.1 is also 0.10000000000000001. */
    private static boolean isSame(double near, String shortest, JsonNode number) {
        BigDecimal given = number.decimalValue();
        return Double.isFinite(near)
                && (new BigDecimal(shortest).compareTo(given) == 0
                        || new BigDecimal(near, new MathContext(given.precision())).compareTo(given) == 0);
    }

    private String typed(FieldType as, JsonNode value) {
        boolean infinite = as.isTemporal()
                && (value.asText().equals("infinity") || value.asText().equals("-infinity"));
        return infinite ? value.asText() : cut(read(as, value).asText(), value);
    }

    private String range(FieldType as, JsonNode value) {
        Matcher parts = RANGE.matcher(value.asText().strip());
        if (parts.matches()) {
            Function<String, String> bound = given -> given.isBlank() ? "" : typed(as, TextNode.valueOf(given));
            return parts.group(1) + bound.apply(parts.group(2)) + "," + bound.apply(parts.group(3)) + parts.group(4);
        }
        if (!value.asText().equals("empty")) {
            throw refusal(value, "is not a range", "Write it as [2026-03-01,2026-04-01).");
        }
        return value.asText();
    }

    /** The server would round a second's fraction, which can move a time into the next day or year. */
    private String cut(String time, JsonNode value) {
        Matcher fraction = time.indexOf('.') < 0 ? null : FRACTION.matcher(time);
        if (fraction == null || !fraction.find() || fraction.group(1).length() <= column.fractionDigits()) {
            return time;
        }
        int end = fraction.start(1) + column.fractionDigits();
        if (key && !time.substring(end, fraction.end()).matches("0+")) {
            throw refusal(
                    value,
                    "is finer than the key column " + column.name() + " keeps",
                    "Cut the fraction of the second with a step, or make the column text.");
        }
        return time.substring(0, end) + "0" + time.substring(fraction.end());
    }

    private String array(JsonNode value) {
        String given = value.asText().strip();
        if (given.startsWith("{") && type == null && given.indexOf('\0') < 0) {
            return TableCells.text(field, value);
        }
        var literal = new StringJoiner(",", "{", "}");
        for (JsonNode item : value.isArray() ? value : items(value, given)) {
            if (item.isArray() && !json) {
                literal.add(array(item));
            } else {
                String cell = single(item);
                literal.add(
                        cell == null ? "NULL" : '"' + cell.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
        }
        return literal.toString();
    }

    /** The items of a list that is written as JSON, or in PostgreSQL's own way. */
    private JsonNode items(JsonNode value, String given) {
        if (given.startsWith("[") && isJson(value)) {
            return Json.read(given, JsonNode.class);
        }
        if (type == null || !given.startsWith("{") || !given.endsWith("}")) {
            throw refusal(value, "is not a list", "Write it as [\"a\", \"b\"], or change the column's type.");
        }
        ArrayNode items = Json.array();
        Stream.of(given.substring(1, given.length() - 1).split(",", -1))
                .map(item -> item.strip().replace("\"", ""))
                .filter(item -> !item.isEmpty())
                .forEach(item -> items.add(item.equalsIgnoreCase("NULL") ? "" : item));
        return items;
    }

    private JsonNode read(FieldType as, JsonNode value) {
        try {
            return as.convert(name, value, format);
        } catch (ProblemException e) {
            throw refusal(
                    value,
                    e.problem().cause().substring(name.length() + 1),
                    "The column " + column.name() + " is " + column.cast() + ". "
                            + e.problem().advice());
        }
    }

    private ProblemException refusal(JsonNode value, String complaint, String advice) {
        return badValue(FieldKey.named(field), value, complaint, advice);
    }
}
