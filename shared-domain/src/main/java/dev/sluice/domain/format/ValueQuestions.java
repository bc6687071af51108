package dev.sluice.domain.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.ExpectedColumns;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.Question.Choice;
import dev.sluice.domain.format.spi.SampleTable;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.DateOrder;
import dev.sluice.domain.model.schema.DecimalMark;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.Percent;
import dev.sluice.domain.model.schema.ValueFormatDetector;
import dev.sluice.domain.model.schema.ValueFormatDetector.Decision;
import dev.sluice.domain.model.schema.YearRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The questions about how columns write their values. Each choice shows values as written, and as it would read them. */
final class ValueQuestions {
    private static final String FAILS = "(fails)";
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "d MMMM uuuu, HH:mm:ss 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    /** The century in which a question about the order shows two-digit years. */
    private static final String USUAL_CENTURY = "1950";

    /** One value of a column. {@code rank} is its place among the column's examples. */
    private record Example(ValueFormatDetector column, Decision decision, String text, int rank) {
        String field() {
            return column.field().name();
        }

        String read(Decision as, @Nullable String answer) {
            try {
                JsonNode value = column.read(TextNode.valueOf(text), column.format(as, answer));
                if (value.isNumber()) {
                    return value.decimalValue().stripTrailingZeros().toPlainString();
                }
                return column.field().type() == FieldType.DATE
                        ? DAY.format(LocalDate.parse(value.asText()))
                        : TIME.format(Instant.parse(value.asText()));
            } catch (ProblemException e) {
                return FAILS;
            }
        }
    }

    private ValueQuestions() {}

    /** {@code columns} are those that the answer will decide. At least one is open. */
    static Question dateOrder(Map<ValueFormatDetector, Decision> columns) {
        List<Example> examples = examples(columns, (column, _) -> column.examples());
        List<Choice> choices = new ArrayList<>();
        for (DateOrder order : DateOrder.values()) {
            Function<Example, String> reading = example -> example.read(Decision.assumed(order.code()), USUAL_CENTURY);
            if (order == DateOrder.DMY || examples.stream().map(reading).anyMatch(read -> !read.equals(FAILS))) {
                String label = switch (order) {
                    case DMY -> "Day first";
                    case MDY -> "Month first";
                    case YMD -> "Year first";
                };
                choices.add(choice(
                        label, FileOptions.DETECT.with(CommonOptions.DATE_ORDER, order.code()), examples, reading));
            }
        }
        return new Question(
                "Which date is " + examples.getFirst().text() + "?",
                ambiguity(examples, "the order of day, month and year")
                        + " Set the file option dateOrder to dmy, mdy or ymd, or give the field a format in the schema, such as dd/MM/yyyy.",
                choices);
    }

    /** {@code columns} are those that the answer will decide. At least one is open. */
    static Question decimalMark(Map<ValueFormatDetector, Decision> columns) {
        List<Example> examples = examples(columns, (column, _) -> column.examples());
        Choice point = markChoice("The point marks decimals", ".", DecimalMark.POINT, examples);
        Choice comma = markChoice("The comma marks decimals", ",", DecimalMark.COMMA, examples);
        String first = examples.getFirst().text();
        return new Question(
                "Which number is " + first + "?",
                ambiguity(examples, "whether the comma or the point marks decimals")
                        + " Set the file option decimalMark to \".\" or \",\", or give the field a format in the schema: 1,234.5 or 1.234,5.",
                first.contains(",") ? List.of(point, comma) : List.of(comma, point));
    }

    /** One question for all of the file's columns of percentages. */
    static Question percent(Map<ValueFormatDetector, Decision> columns) {
        List<Example> examples = examples(
                columns,
                (column, decision) -> column.field().type().isNumber() ? column.unsettled(decision) : List.of());
        Example first = examples.getFirst();
        return new Question(
                "Which number is " + first.text() + "?",
                "The column " + first.field() + " holds percentages, such as \"" + first.text()
                        + "\". Set the file option percent to fraction to read 17.5% as 0.175, or to number to read it as 17.5.",
                List.of(
                        percentChoice("A fraction of one", Percent.FRACTION, examples),
                        percentChoice("The number before the percent sign", Percent.NUMBER, examples)));
    }

    /** Each column is asked about alone, as birth dates and expiry dates need different answers. */
    static Question century(ValueFormatDetector column, Decision decision) {
        List<Example> examples = examples(Map.of(column, decision), ValueFormatDetector::unsettled);
        List<Choice> choices = new ArrayList<>(List.of(
                centuryChoice("In the past", YearRange.PAST, examples),
                centuryChoice("From 2000 to 2099", "2000", examples),
                centuryChoice("From 1950 to 2049", USUAL_CENTURY, examples)));
        Set<SampleTable> shown = new HashSet<>();
        choices.removeIf(choice -> !shown.add(choice.result()));
        Example first = examples.getFirst();
        return new Question(
                "In which century is " + first.text() + "?",
                "The column " + first.field() + " has two-digit years that would lie years ahead, such as \""
                        + first.text() + "\". Set the file option century to " + first.field() + "=past, or to "
                        + first.field() + "=2000 for the years from 2000 to 2099.",
                choices);
    }

    /** A question's title and reason are stored, so they show a sensitive column's example without its digits. */
    static Question withoutSensitiveValues(Question question, ExpectedColumns expected) {
        String title = question.title();
        String reason = question.reason();
        for (List<String> row : question.choices().getFirst().result().rows()) {
            if (expected.isSensitive(row.get(0))) {
                String hidden = row.get(1).replaceAll("\\d", "#");
                title = title.replace(row.get(1), hidden);
                reason = reason.replace('"' + row.get(1) + '"', '"' + hidden + '"');
            }
        }
        return new Question(title, reason, question.choices());
    }

    private static Choice markChoice(String label, String answer, DecimalMark mark, List<Example> examples) {
        return choice(
                label,
                FileOptions.DETECT.with(CommonOptions.DECIMAL_MARK, answer),
                examples,
                example -> example.read(Decision.assumed(mark.code()), Percent.NUMBER.code()));
    }

    private static Choice percentChoice(String label, Percent percent, List<Example> examples) {
        return choice(
                label,
                FileOptions.DETECT.with(CommonOptions.PERCENT, percent.code()),
                examples,
                example -> example.read(example.decision(), percent.code()));
    }

    private static Choice centuryChoice(String label, String answer, List<Example> examples) {
        return choice(
                label,
                FileOptions.DETECT.with(
                        CommonOptions.CENTURY,
                        Json.object().put(examples.getFirst().field(), answer)),
                examples,
                example -> example.read(example.decision(), answer));
    }

    private static Choice choice(
            String label, FileOptions answer, List<Example> examples, Function<Example, String> reading) {
        List<List<String>> rows = examples.stream()
                .map(example -> List.of(example.field(), example.text(), reading.apply(example)))
                .toList();
        return new Choice(label, answer, new SampleTable(SampleTable.READINGS, rows));
    }

    /** One value of each column before a second of any, so that few rows show as many columns as they can. */
    private static List<Example> examples(
            Map<ValueFormatDetector, Decision> columns,
            BiFunction<ValueFormatDetector, Decision, List<String>> values) {
        List<Example> examples = new ArrayList<>();
        columns.forEach((column, decision) -> {
            List<String> texts = values.apply(column, decision);
            for (int i = 0; i < texts.size(); i++) {
                examples.add(new Example(column, decision, texts.get(i), i));
            }
        });
        examples.sort(Comparator.comparingInt(Example::rank)
                .thenComparing(example -> !example.decision().isOpen()));
        return examples;
    }

    private static String ambiguity(List<Example> examples, String matter) {
        return String.join(
                " ",
                examples.stream()
                        .filter(example ->
                                example.rank() == 0 && example.decision().isOpen())
                        .map(example -> "The column " + example.field() + " is ambiguous: its values, such as \""
                                + example.text() + "\", do not settle " + matter + ".")
                        .toList());
    }
}
