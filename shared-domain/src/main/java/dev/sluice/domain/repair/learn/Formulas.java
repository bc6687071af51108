package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.domain.model.expression.Expression;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.value.Arithmetic;
import dev.sluice.domain.model.value.FormatNumber;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.piece.Term;
import dev.sluice.domain.repair.learn.task.FieldTask;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the programs that need an expression: arithmetic on two fields, and labels for ranges of a number. */
final class Formulas {
    private static final int MAX_FIELDS = 12;
    private static final double ARITHMETIC = 3.5;
    private static final double THRESHOLD = 1.5;

    private final FieldTask task;
    private final List<Integer> examples;
    private final List<Explanation> found = new ArrayList<>();

    private Formulas(FieldTask task) {
        this.task = task;
        examples = task.examples();
    }

    static List<Explanation> explanations(FieldTask task) {
        var search = new Formulas(task);
        List<Term> numbers = task.fields().stream()
                .map(field -> new Term(task, field, 0))
                .filter(term ->
                        search.examples.stream().allMatch(example -> NumberOperation.parse(term.text(example)) != null))
                .limit(MAX_FIELDS)
                .toList();
        for (Term left : numbers) {
            search.addRanges(left);
            for (Term right : numbers) {
                boolean inOrder = numbers.indexOf(left) < numbers.indexOf(right);
                (left.equals(right) ? "" : inOrder ? "*+-/" : "-/")
                        .chars()
                        .forEach(sign -> search.addArithmetic(left, (char) sign, right));
            }
        }
        return search.found;
    }

    private void addArithmetic(Term left, char sign, Term right) {
        JsonNode wanted = task.wanted(0);
        FieldType type = wanted.isNumber() ? FieldType.DECIMAL : FieldType.STRING;
        List<List<ValueOperation>> endings = new ArrayList<>(List.of(List.of()));
        BigDecimal number = NumberOperation.parse(task.wantedText(0));
        if (number != null) {
            int decimals = wanted.isNumber() ? Math.max(2, number.scale()) : Math.clamp(number.scale(), 0, 20);
            FormatNumber.Layout.parse(decimals == 0 ? "0" : "0." + "0".repeat(decimals))
                    .ifPresent(layout -> endings.add(List.of(
                            wanted.isNumber()
                                    ? new Arithmetic.Round(BigDecimal.ONE.movePointLeft(decimals), null, null)
                                    : new FormatNumber(layout))));
        }
        for (List<ValueOperation> ending : endings) {
            BiFunction<BigDecimal, BigDecimal, @Nullable BigDecimal> arithmetic = (a, b) -> switch (sign) {
                case '*' -> a.multiply(b);
                case '+' -> a.add(b);
                case '-' -> a.subtract(b);
                default -> b.signum() == 0 ? null : NumberOperation.divide(a, b);
            };
            offer(
                    new Program.Formula(
                            read(left) + " " + sign + " " + read(right), List.of(left, right), ending, type, inputs -> {
                                BigDecimal result = arithmetic.apply(inputs.getFirst(), inputs.getLast());
                                return result == null ? null : NumberOperation.plain(result);
                            }),
                    ARITHMETIC + 0.5 * ending.size());
        }
    }

    /** Each label must have one range, and some label must recur. The limits are tried at both ends of their gaps too. */
    private void addRanges(Term term) {
        Function<Integer, BigDecimal> input =
                example -> Objects.requireNonNull(NumberOperation.parse(term.text(example)));
        List<Integer> sorted =
                examples.stream().sorted(Comparator.comparing(input)).toList();
        List<Integer> starts = IntStream.range(0, sorted.size())
                .filter(i -> i == 0 || !task.wanted(sorted.get(i)).equals(task.wanted(sorted.get(i - 1))))
                .boxed()
                .toList();
        List<JsonNode> labels =
                starts.stream().map(start -> task.wanted(sorted.get(start))).toList();
        if (labels.size() < 2
                || labels.size() == examples.size()
                || Set.copyOf(labels).size() < labels.size()
                || !(labels.stream().allMatch(JsonNode::isTextual)
                        || labels.stream().allMatch(JsonNode::isBoolean))) {
            return;
        }
        double cost = THRESHOLD * (labels.size() - 1) + 3.2 * labels.size();
        for (int choice = 0; choice < 3; choice++) {
            List<BigDecimal> limits = new ArrayList<>();
            var expression = new StringBuilder();
            for (int i = 1; i < starts.size(); i++) {
                BigDecimal low = input.apply(sorted.get(starts.get(i) - 1));
                BigDecimal high = input.apply(sorted.get(starts.get(i)));
                limits.add(
                        choice == 0
                                ? roundestAbove(low, high)
                                : choice == 1 ? high : low.add(low.ulp().min(high.ulp())));
                expression.append(
                        "%s < %s ? %s : ".formatted(read(term), limits.getLast().toPlainString(), labels.get(i - 1)));
            }
            Function<List<BigDecimal>, @Nullable String> label = inputs -> labels.get((int) limits.stream()
                            .filter(limit -> inputs.getFirst().compareTo(limit) >= 0)
                            .count())
                    .asText();
            offer(
                    new Program.Formula(
                            expression.toString() + labels.getLast(), List.of(term), List.of(), null, label),
                    cost + 0.1 * choice);
        }
    }

    /** The number with the fewest digits that is above {@code low} and at most {@code high}, and near their middle. */
    static BigDecimal roundestAbove(BigDecimal low, BigDecimal high) {
        BigDecimal middle = low.add(high).divide(BigDecimal.TWO, MathContext.DECIMAL128);
        Stream<BigDecimal> rounded = IntStream.rangeClosed(1, 10)
                .boxed()
                .flatMap(digits -> Stream.of(
                        middle.round(new MathContext(digits)),
                        high.round(new MathContext(digits, RoundingMode.FLOOR))));
        return Stream.concat(Stream.of(BigDecimal.ZERO), rounded)
                .filter(number -> number.compareTo(low) > 0 && number.compareTo(high) <= 0)
                .map(number -> new BigDecimal(NumberOperation.plain(number)))
                .findFirst()
                .orElse(high);
    }

    private void offer(Program.Formula formula, double cost) {
        task.budget().spend(5);
        if (examples.stream()
                .allMatch(example -> task.wantedText(example)
                        .equals(formula.run(MissingNode.getInstance(), term -> term.value(example))))) {
            found.add(Explanation.of(formula, examples.size(), cost));
        }
    }

    /** The field as a number, whether the record has it as one or as text. */
    private static String read(Term term) {
        return "double(" + Expression.reference(term.field()) + ")";
    }
}
