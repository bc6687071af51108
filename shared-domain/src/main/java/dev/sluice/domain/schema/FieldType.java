package dev.sluice.domain.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.domain.spec.Spec;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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

    private static final int DIGITS_OF_ANY_LONG = 18;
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
        return Arrays.stream(values())
                .map(type -> type.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    public static FieldType parse(Spec spec) {
        return spec.choice("type", codes())
                .map(code -> valueOf(code.toUpperCase(Locale.ROOT)))
                .orElse(STRING);
    }

    public boolean isNumber() {
        return this == INT || this == DECIMAL || this == DOUBLE;
    }

    public boolean isMoment() {
        return this == DATE || this == TIMESTAMP;
    }

    /** Reads the optional format of a field of this type. */
    public Notation parseFormat(Spec spec) {
        String format = spec.optionalText().orElse(null);
        Notation notation = format == null ? Notation.PLAIN : notation(format);
        if (notation == null) {
            spec.refuse(
                    switch (this) {
                        case STRING -> "Text has no format. Use pattern to say what it must look like.";
                        case INT, DECIMAL, DOUBLE -> "A number's format is an example of it: 1,234.5 or 1.234,5.";
                        case BOOLEAN -> "A boolean's format is its two words, true first, such as open/closed.";
                        case DATE, TIMESTAMP ->
                            "A date's format is dmy, mdy, ymd, epochSeconds, epochMillis, or a pattern with a year, a month and a day, such as dd/MM/yyyy or yyyy-MM-dd HH:mm.";
                    });
        }
        return notation == null ? Notation.PLAIN : notation;
    }

    /** The value as this type; an empty one is null. Throws a {@link ProblemException} that names {@code field}. */
    public JsonNode convert(String field, JsonNode value, Notation notation) {
        if (this == STRING && value.isTextual()) {
            return value.textValue().isEmpty() ? NullNode.getInstance() : value;
        }
        if (this == INT && value.isTextual() && isShortRunOfDigits(value.textValue())) {
            return LongNode.valueOf(Long.parseLong(value.textValue()));
        }
        String text = value.isNull() ? "" : value.isContainerNode() ? null : bare(value.asText());
        if (text != null && text.isEmpty()) {
            return NullNode.getInstance();
        }
        JsonNode typed = text == null ? null : read(value, text, notation);
        if (typed == null) {
            throw new ProblemException(Complaints.about(this, field, value, notation));
        }
        return typed;
    }

    String noun() {
        return noun;
    }

    /** The format that a file's layout holds for a column, if it suits this type, which may have changed since. */
    Notation ofColumn(@Nullable String format) {
        if (format == null) {
            return Notation.PLAIN;
        }
        if (isNumber()) {
            DecimalMark mark = DecimalMark.ofFormat(format);
            return mark == null ? Notation.PLAIN : new Notation.Marked(mark);
        }
        DateOrder order = isMoment() ? DateOrder.ofFormat(format) : null;
        return order == null ? Notation.PLAIN : new Notation.Ordered(order);
    }

    /** The text without the spaces around it, the unbreakable kind included. */
    static String bare(String text) {
        return text.replace('\u00A0', ' ').strip();
    }

    static @Nullable BigDecimal number(JsonNode value, String text, Notation notation) {
        return value.isTextual() && notation instanceof Notation.Marked(DecimalMark mark)
                ? mark.read(text)
                : DecimalMark.plain(text);
    }

    static @Nullable OffsetDateTime moment(String text, Notation notation) {
        return switch (notation) {
            case Notation.Ordered(DateOrder order) -> Dates.read(text, order);
            case Notation.Patterned patterned -> patterned.read(text);
            case Notation.Epoch epoch when DecimalMark.plain(text) != null -> epoch.read(text);
            default -> Dates.read(text, null);
        };
    }

    /** Such text is the same number in every notation, and fits a long. */
    private static boolean isShortRunOfDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= DIGITS_OF_ANY_LONG;
    }

    private @Nullable Notation notation(String format) {
        Notation named = ofColumn(format);
        if (!named.equals(Notation.PLAIN)) {
            return named;
        }
        if (this == BOOLEAN) {
            String[] words = format.split("/", -1);
            boolean two = words.length == 2
                    && !words[0].isBlank()
                    && !words[1].isBlank()
                    && !words[0].equalsIgnoreCase(words[1]);
            return two ? new Notation.Words(words[0].strip(), words[1].strip()) : null;
        }
        if (!isMoment()) {
            return null;
        }
        return switch (format) {
            case "epochSeconds" -> new Notation.Epoch(0);
            case "epochMillis" -> new Notation.Epoch(3);
            default -> Notation.Patterned.of(format);
        };
    }

    private @Nullable JsonNode read(JsonNode value, String text, Notation notation) {
        return switch (this) {
            case STRING ->
                TextNode.valueOf(
                        value.isBigDecimal() && DecimalMark.isSane(value.decimalValue())
                                ? value.decimalValue().toPlainString()
                                : text);
            case INT, DECIMAL, DOUBLE -> {
                BigDecimal number = number(value, text, notation);
                yield number == null ? null : fitted(number);
            }
            case BOOLEAN -> value.isBoolean() ? value : truth(text, notation);
            case DATE -> date(value, text, notation);
            case TIMESTAMP -> timestamp(text, notation);
        };
    }

    private @Nullable JsonNode fitted(BigDecimal number) {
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

    private static @Nullable JsonNode truth(String text, Notation notation) {
        if (notation instanceof Notation.Words(String yes, String no)) {
            return text.equalsIgnoreCase(yes) ? BooleanNode.TRUE : text.equalsIgnoreCase(no) ? BooleanNode.FALSE : null;
        }
        String word = text.toLowerCase(Locale.ROOT);
        return YES.contains(word) ? BooleanNode.TRUE : NO.contains(word) ? BooleanNode.FALSE : null;
    }

    private static @Nullable JsonNode timestamp(String text, Notation notation) {
        if (!(notation instanceof Notation.Patterned) && Dates.isStoredForm(text)) {
            return TextNode.valueOf(text);
        }
        OffsetDateTime moment = moment(text, notation);
        return moment == null ? null : TextNode.valueOf(moment.toInstant().toString());
    }

    private static @Nullable JsonNode date(JsonNode value, String text, Notation notation) {
        if (!(notation instanceof Notation.Patterned) && Dates.iso(text) != null) {
            return text.equals(value.textValue()) ? value : TextNode.valueOf(text);
        }
        OffsetDateTime moment = moment(text, notation);
        // Exports often add midnight to a date. Any other time is information that a date would lose.
        return moment != null && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? TextNode.valueOf(moment.toLocalDate().toString())
                : null;
    }
}
