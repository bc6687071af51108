package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.spec.Spec;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of a schema field, with the conversion of values to it. */
public enum FieldType implements LowerCaseCode {
    STRING("text"),
    INT("a whole number"),
    DECIMAL("a decimal"),
    DOUBLE("a number"),
    BOOLEAN("true or false"),
    DATE("a date"),
    /** Held as {@code 07:10:00} or {@code 07:10:05.25}, with no zone. That text sorts by time. */
    TIME("a time of day"),
    TIMESTAMP("a timestamp");

    private static final int DIGITS_OF_ANY_LONG = 18;
    private static final BigDecimal LAST_EXACT_DOUBLE = BigDecimal.valueOf(1L << 53);
    private static final Set<String> YES = Set.of(
            "true",
            "t",
            "yes",
            "y",
            "1",
            "on",
            "wahr",
            "ja",
            "vrai",
            "oui",
            "verdadero",
            "verdadeiro",
            "vero",
            "waar",
            "sí",
            "sì",
            "si",
            "sim");
    private static final Set<String> NO = Set.of(
            "false", "f", "no", "n", "0", "off", "falsch", "nein", "faux", "non", "falso", "onwaar", "nee", "não");

    private final String noun;

    FieldType(String noun) {
        this.noun = noun;
    }

    public static List<String> codes() {
        return LowerCaseCode.codes(FieldType.class);
    }

    public static FieldType parse(Spec spec) {
        return spec.choice("type", FieldType.class).orElse(STRING);
    }

    public boolean isNumber() {
        return this == INT || this == DECIMAL || this == DOUBLE;
    }

    /** Whether values hold a date, which can be written in several orders. */
    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }

    /** Reads the optional format of a field of this type. */
    public ValueFormat parseFormat(Spec spec) {
        ValueFormat format = spec.isPresent() ? formatNamed(spec.text()) : ValueFormat.PLAIN;
        if (format == null) {
            spec.refuse(
                    switch (this) {
                        case STRING -> "Text has no format. Use pattern to say what it must look like.";
                        case INT, DECIMAL, DOUBLE ->
                            "A number's format is an example of it: 1,234.5 or 1.234,5, with its currency if it has one. For percentages, add \"; percent=fraction\" or \"; percent=number\".";
                        case BOOLEAN -> "A boolean's format is its two words, true first, such as open/closed.";
                        case TIME -> "A time of day needs no format: 19:10, 19:10:05.25 and 7:10 p.m. are all read.";
                        case DATE, TIMESTAMP ->
                            "A date's format is dmy, mdy, ymd, epochSeconds, epochMillis, or a pattern with a year, a month and a day, such as dd/MM/yyyy or yyyy-MM-dd HH:mm.";
                    });
        }
        return format == null ? ValueFormat.PLAIN : format;
    }

    /** The value as this type; an empty one is null. Throws a {@link ProblemException} that names {@code field}. */
    public JsonNode convert(String field, JsonNode value, ValueFormat format) {
        if (this == STRING && value.isTextual()) {
            return value.textValue().isEmpty() && !(format instanceof ValueFormat.Exact)
                    ? NullNode.getInstance()
                    : value;
        }
        if (this == INT && value.isTextual() && isShortRunOfDigits(value.textValue())) {
            return LongNode.valueOf(Long.parseLong(value.textValue()));
        }
        if (value.isObject() && ExtendedJson.plain(value) instanceof TextNode plain) {
            return convert(field, plain, ValueFormat.PLAIN);
        }
        String text = value.isNull() ? "" : value.isContainerNode() ? null : strip(value.asText());
        if (text != null && text.isEmpty()) {
            return NullNode.getInstance();
        }
        JsonNode typed = text == null ? null : read(value, text, format);
        if (typed == null) {
            throw new ProblemException(TypeProblems.describe(this, field, value, format));
        }
        return typed;
    }

    String noun() {
        return noun;
    }

    /** The text without the spaces around it, the unbreakable kind included. */
    static String strip(String text) {
        return text.replace('\u00A0', ' ').strip();
    }

    static @Nullable BigDecimal parseNumber(JsonNode value, String text, ValueFormat format) {
        return value.isTextual() && format instanceof ValueFormat.Numeric numeric
                ? numeric.read(text)
                : DecimalMark.parsePlain(text);
    }

    /** Null if the text is no date, or if its zone leaves the instant open. */
    static @Nullable OffsetDateTime parseDateTime(String text, ValueFormat format) {
        try {
            return format instanceof ValueFormat.Epoch epoch && DecimalMark.parsePlain(text) != null
                    ? epoch.read(text)
                    : asDates(format).read(text);
        } catch (TimeZones.UnclearZoneException e) {
            return null;
        }
    }

    /** With no format there is no column to ask about, so a two-digit year that would lie years ahead is refused. */
    static ValueFormat.Dates asDates(ValueFormat format) {
        if (format instanceof ValueFormat.Dates dates) {
            return dates;
        }
        int thisYear = Year.now(ZoneOffset.UTC).getValue();
        return new ValueFormat.Dates(null, null, YearRange.STANDARD.endingBy(thisYear + YearRange.YEARS_AHEAD), null);
    }

    /**
     * Whether a whole number was rounded when it was written with an exponent. Spreadsheets do that from 12 digits on, and
     * sooner in a narrow column, always with a plus sign. A program's own number is exact as far as a double is.
     */
    static boolean hasLostDigits(JsonNode value, String text, BigDecimal number) {
        int digits = number.precision() - number.scale();
        if (number.scale() >= 0 || number.signum() == 0) {
            return false;
        }
        if (!value.isTextual()) {
            return number.precision() > 2 && number.abs().compareTo(LAST_EXACT_DOUBLE) > 0;
        }
        boolean plus = text.lastIndexOf('+') > 0;
        return digits >= 12 ? plus || number.precision() > 2 : digits >= 7 && plus && number.precision() > 1;
    }

    private static boolean hasPattern(ValueFormat format) {
        return format instanceof ValueFormat.Dates dates && dates.pattern() != null;
    }

    /** Up to 18 plain digits are the same number in every format, and fit a long. */
    private static boolean isShortRunOfDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= DIGITS_OF_ANY_LONG;
    }

    private @Nullable ValueFormat formatNamed(String format) {
        if (isNumber()) {
            return FormatCode.parse(format).numeric();
        }
        if (this == BOOLEAN) {
            String[] words = format.split("/", -1);
            boolean two = words.length == 2
                    && !words[0].isBlank()
                    && !words[1].isBlank()
                    && !words[0].equalsIgnoreCase(words[1]);
            return two ? new ValueFormat.BooleanWords(words[0].strip(), words[1].strip()) : null;
        }
        if (!isTemporal()) {
            return null;
        }
        return switch (format) {
            case "epochSeconds" -> new ValueFormat.Epoch(0);
            case "epochMillis" -> new ValueFormat.Epoch(3);
            default -> FormatCode.parse(format).dates();
        };
    }

    private @Nullable JsonNode read(JsonNode value, String text, ValueFormat format) {
        return switch (this) {
            case STRING ->
                TextNode.valueOf(
                        value.isBigDecimal() && DecimalMark.hasBoundedScale(value.decimalValue())
                                ? value.decimalValue().toPlainString()
                                : text);
            case INT, DECIMAL, DOUBLE -> {
                BigDecimal number = parseNumber(value, text, format);
                yield number == null || (this == INT && hasLostDigits(value, text, number))
                        ? null
                        : toNumberNode(number);
            }
            case BOOLEAN -> value.isBoolean() ? value : toBoolean(text, format);
            case DATE -> date(value, text, format);
            case TIME -> {
                LocalTime time = DateParser.timeOfDay(text);
                yield time == null ? null : TextNode.valueOf(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
            }
            case TIMESTAMP -> timestamp(text, format);
        };
    }

    private @Nullable JsonNode toNumberNode(BigDecimal number) {
        if (this == DECIMAL) {
            return DecimalNode.valueOf(number);
        }
        if (this == DOUBLE) {
            double near = number.doubleValue();
            return Double.isFinite(near) ? DoubleNode.valueOf(near) : null;
        }
        try {
            return LongNode.valueOf(number.longValueExact());
        } catch (ArithmeticException e) {
            return null;
        }
    }

    private static @Nullable JsonNode toBoolean(String text, ValueFormat format) {
        if (format instanceof ValueFormat.BooleanWords(String yes, String no)) {
            return text.equalsIgnoreCase(yes) ? BooleanNode.TRUE : text.equalsIgnoreCase(no) ? BooleanNode.FALSE : null;
        }
        String word = text.toLowerCase(Locale.ROOT);
        return YES.contains(word) ? BooleanNode.TRUE : NO.contains(word) ? BooleanNode.FALSE : null;
    }

    private static @Nullable JsonNode timestamp(String text, ValueFormat format) {
        if (!hasPattern(format) && DateParser.isStoredForm(text)) {
            return TextNode.valueOf(text);
        }
        OffsetDateTime dateTime = parseDateTime(text, format);
        return dateTime == null ? null : TextNode.valueOf(dateTime.toInstant().toString());
    }

    private static @Nullable JsonNode date(JsonNode value, String text, ValueFormat format) {
        if (!hasPattern(format) && DateParser.iso(text) != null) {
            return text.equals(value.textValue()) ? value : TextNode.valueOf(text);
        }
        OffsetDateTime dateTime = parseDateTime(text, format);
        // Exports often add midnight to a date. Any other time is information that a date would lose.
        return dateTime != null && dateTime.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? TextNode.valueOf(dateTime.toLocalDate().toString())
                : null;
    }
}
