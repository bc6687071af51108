package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Detects a column's format from its values, which vote between two candidates: decimal point or decimal comma for
 * numbers, and day first or month first for dates. A value that fits neither is ignored here, and fails later.
 *
 * <p>One thread adds the records, and then asks for the decision. The same records and traits give the same one.
 */
public abstract sealed class ValueFormatDetector permits NumberFormatDetector, DateFormatDetector {
    /** If some values are ambiguous, the winning format needs this many times the votes of the other. */
    static final int WINNING_RATIO = 3;

    private static final int EXAMPLES = 3;
    private static final int MAX_STRAYS = 9;
    private static final int VALUES_PER_STRAY = 25;

    private final Field field;
    private final List<String> ambiguousExamples = new ArrayList<>();
    private @Nullable String firstExample;
    private @Nullable String secondExample;

    final FileTraits file;
    long firstVotes;
    long secondVotes;
    long ambiguous;
    long ambiguousWithDot;
    long sameEitherWay;

    /**
     * What a column's file says about its values.
     *
     * @param semicolons whether they separate the file's cells, which suggests a decimal comma
     * @param table whether the file has columns, as one from a spreadsheet has
     * @param date1904 whether the file is a workbook that counts days from 1904
     * @param year the year in which the file arrived
     */
    public record FileTraits(boolean semicolons, boolean table, boolean date1904, int year) {}

    /**
     * What may settle a column whose own values do not. Formats are decimal marks' or date orders' codes.
     *
     * @param lastFile the format that the pipeline's earlier files established for the field
     * @param answer the format that a person chose for an earlier file
     * @param otherColumns the mark that the file's other columns prove, if they agree on one
     * @param continental whether some cell of the file is written as in countries that have a decimal comma
     */
    public record Hints(
            @Nullable String lastFile,
            @Nullable String answer,
            @Nullable String otherColumns,
            boolean continental) {
        public static final Hints NONE = new Hints(null, null, null, false);
    }

    /** A column's decimal mark or date order, and what it rests on. The code is null if there is none. */
    public record Decision(Basis basis, @Nullable String code) {
        /** Values are read only where they can mean one thing. */
        static final Decision PLAIN = new Decision(Basis.ASSUMED, null);

        static final Decision OPEN = new Decision(Basis.OPEN, null);

        public static Decision assumed(String code) {
            return new Decision(Basis.ASSUMED, code);
        }

        static Decision established(String code) {
            return new Decision(Basis.ESTABLISHED, code);
        }

        static Decision answeredOrOpen(@Nullable String answer) {
            return answer == null ? OPEN : assumed(answer);
        }

        public boolean isOpen() {
            return basis == Basis.OPEN;
        }
    }

    public enum Basis {
        /** The values of this file or of an earlier one show it. */
        ESTABLISHED,
        /** An option, an answer or a custom gives it. */
        ASSUMED,
        /** Nothing decides it, so a person must. */
        OPEN
    }

    ValueFormatDetector(Field field, FileTraits file) {
        this.field = field;
        this.file = file;
    }

    /** Whether the field is a number or a date, whose column may say more than the schema does. */
    public static boolean isNeeded(Field field) {
        return (field.type().isNumber() || field.type().isTemporal()) && !(field.format() instanceof ValueFormat.Epoch);
    }

    public static ValueFormatDetector of(Field field, FileTraits file) {
        return field.type().isNumber() ? new NumberFormatDetector(field, file) : new DateFormatDetector(field, file);
    }

    public Field field() {
        return field;
    }

    public void add(ObjectNode record) {
        // A column takes the field of its name in any letter case.
        JsonNode value = field.key().isIn(record)
                ? field.key().read(record)
                : record.propertyStream()
                        .filter(other -> other.getKey().equalsIgnoreCase(field.name()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(NullNode.getInstance());
        if (value.isNumber() || (value.isTextual() && !value.textValue().isBlank())) {
            add(FieldType.strip(value.asText()), value.isNumber());
        }
    }

    /** Values that the formats read differently, and then some that only one format reads. */
    public List<String> examples() {
        return Stream.concat(ambiguousExamples.stream(), Stream.of(secondExample, firstExample))
                .flatMap(Stream::ofNullable)
                .distinct()
                .toList();
    }

    /** Whether the field's format in the schema gives the decimal mark or the date order. */
    public abstract boolean isDeclared();

    /** The format that the column's own values prove, if they do. */
    public abstract @Nullable String provenFormat();

    /** Whether no format is proven, although the choice would change how some values are read. */
    public boolean isAmbiguous() {
        return provenFormat() == null && (ambiguous > 0 || firstVotes + secondVotes > 0);
    }

    /** Whether the values so far give no reason to expect another decimal mark or date order further on. */
    public boolean isConclusive() {
        return provenFormat() != null
                || (!isAmbiguous()
                        && sameEitherWay > 0
                        && (field.type() == FieldType.INT || field.type().isTemporal()));
    }

    /** Whether later rows may bring a first value, a second currency or a two-digit year that lies ahead. */
    public abstract boolean wantsMoreRows();

    public abstract Decision decide(Hints hints);

    /** Values that need an answer of their own: percentages, or two-digit years that would lie years ahead. */
    public abstract List<String> unsettled(Decision decision);

    /** The column's whole format. {@code answer} says what its percentages are, or in which century its years lie. */
    public FormatCode format(Decision decision, @Nullable String answer) {
        return withSettings(FormatCode.of(decision.code()), decision, answer)
                .withFlag(FormatCode.ASSUMED, decision.code() != null && decision.basis() != Basis.ESTABLISHED);
    }

    /** A value of this column as the schema would read it in that format. Throws a {@code ProblemException}. */
    public JsonNode read(JsonNode value, FormatCode format) {
        return field.type().convert(field.name(), value, format.under(field.format(), field.type()));
    }

    abstract void add(String text, boolean numberCell);

    abstract FormatCode withSettings(FormatCode code, Decision decision, @Nullable String answer);

    /** Whether so few values among so many others are more likely mistakes than evidence. */
    static boolean areStrays(long count, long others) {
        return count == 0 || (count <= MAX_STRAYS && others > VALUES_PER_STRAY * count);
    }

    boolean wins(long votes, long against) {
        return votes > against && votes >= (ambiguous == 0 ? 1 : WINNING_RATIO) * against;
    }

    boolean hasValues() {
        return firstVotes + secondVotes + ambiguous + sameEitherWay > 0;
    }

    /** Counts a value by which of the two candidates read it. */
    void count(String text, boolean first, boolean second, boolean withDot) {
        if (first && second) {
            ambiguous++;
            ambiguousWithDot += withDot ? 1 : 0;
            keepExample(ambiguousExamples, text);
        } else if (first) {
            firstVotes++;
            firstExample = firstExample == null ? text : firstExample;
        } else if (second) {
            secondVotes++;
            secondExample = secondExample == null ? text : secondExample;
        }
    }

    static void keepExample(List<String> examples, String text) {
        if (examples.size() < EXAMPLES && !examples.contains(text)) {
            examples.add(text);
        }
    }
}
