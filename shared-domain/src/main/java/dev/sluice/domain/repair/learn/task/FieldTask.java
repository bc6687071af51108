package dev.sluice.domain.repair.learn.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.PartialTime;
import dev.sluice.domain.model.value.TimeReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The problem of making one field right. Its rows are a few examples, numbered from 0, and after them a sample of the
 * other lines. A set of examples is a list of their numbers.
 */
public final class FieldTask {
    public static final int MAX_VALUE_LENGTH = 2000;

    private static final int MAX_SOURCES = 8;
    private static final int SAMPLE_SIZE = 12;

    private final FieldKey key;
    private final List<Line> examples;
    private final List<Line> lines;
    private final List<ObjectNode> rows = new ArrayList<>();
    private final List<String> wantedTexts;
    private final List<FieldKey> fields;
    private final List<FieldKey> sources;
    private final List<String> shapes;
    private final Budget budget;

    /** {@code lines} are all that the learner may look at, the examples included. */
    public FieldTask(FieldKey key, List<Line> examples, List<Line> lines, Budget budget) {
        this.key = key;
        this.examples = List.copyOf(examples);
        this.lines = lines;
        this.budget = budget;
        examples.forEach(example -> rows.add(example.before()));
        wantedTexts = examples.stream()
                .map(example -> Fields.value(key, example.after()))
                .map(value ->
                        value.isNumber() ? plainNumber(value.asText()) : value.isValueNode() ? Values.text(value) : "")
                .toList();
        Map<FieldKey, Double> relevance = new LinkedHashMap<>();
        Fields.of(rows).forEach(field -> relevance.put(field, relevance(field)));
        fields = relevance.keySet().stream()
                .sorted(Comparator.comparing(relevance::get, Comparator.reverseOrder()))
                .toList();
        // A field that is corrected where it is seldom draws on another that has little in common with it.
        double least = fields.contains(key) ? 1.5 * examples.size() : 0;
        sources = fields.stream()
                .filter(field -> relevance.getOrDefault(field, 0.0) >= least || fields.size() <= 3)
                .limit(MAX_SOURCES)
                .toList();
        rows.addAll(sample());
        shapes = rows.stream().map(this::shape).toList();
    }

    public static String plainNumber(String text) {
        BigDecimal number = NumberOperation.parse(text);
        return number == null ? text : NumberOperation.plain(number);
    }

    public FieldKey key() {
        return key;
    }

    public Budget budget() {
        return budget;
    }

    public List<Line> lines() {
        return lines;
    }

    public List<ObjectNode> rows() {
        return rows;
    }

    public List<Integer> examples() {
        return IntStream.range(0, examples.size()).boxed().toList();
    }

    public int exampleCount() {
        return examples.size();
    }

    /** The examples' fields, those that have most in common with the wanted values first. */
    public List<FieldKey> fields() {
        return fields;
    }

    /** The fields from which the value may be made. */
    public List<FieldKey> sources() {
        return sources;
    }

    /** A missing node if the example should not have the field. */
    public JsonNode wanted(int example) {
        return Fields.value(key, examples.get(example).after());
    }

    public String wantedText(int example) {
        return wantedTexts.get(example);
    }

    public boolean isUnchanged(int example) {
        return Values.equal(Fields.value(key, rows.get(example)), wanted(example));
    }

    /** The text of all the row's sources, in lower case. */
    public String sourceText(int row) {
        return sources.stream()
                .map(source -> Shapes.lower(text(source, rows.get(row))))
                .collect(Collectors.joining(" "));
    }

    /** Whether at least two lines have a value in the field that passes the test. */
    public boolean repeats(FieldKey field, Predicate<String> test) {
        budget.spend(lines.size() / 10);
        return lines.stream()
                        .map(line -> text(field, line.before()))
                        .filter(test)
                        .limit(2)
                        .count()
                == 2;
    }

    /** For each row, its share of the say in how well a program for these examples suits the other lines. */
    public double[] weights(List<Integer> chosen) {
        double[] weights = new double[rows.size()];
        for (int row = examples.size(); row < rows.size(); row++) {
            String shape = shapes.get(row);
            boolean alike = chosen.size() == examples.size()
                    || chosen.stream().map(shapes::get).anyMatch(shape::equals);
            weights[row] =
                    (alike ? 1 : shapes.indexOf(shape) < examples.size() ? 0 : 0.3) / (rows.size() - examples.size());
        }
        return weights;
    }

    /** A value that is too long to learn from reads as empty. */
    public static String text(FieldKey field, JsonNode record) {
        String text = Fields.text(field, record);
        return text.length() > MAX_VALUE_LENGTH ? "" : text;
    }

    private String shape(ObjectNode record) {
        return sources.stream()
                .limit(2)
                .map(source -> Shapes.of(text(source, record)))
                .collect(Collectors.joining("\n"));
    }

    /** Rows of each shape in turn, and within a shape in an order that is fixed but unrelated to that of the lines. */
    private List<ObjectNode> sample() {
        Map<String, List<ObjectNode>> byShape = new LinkedHashMap<>();
        Set<List<String>> seen = new HashSet<>();
        List<Line> shuffled = new ArrayList<>(lines);
        Collections.shuffle(shuffled, new Random(0));
        for (Line line : shuffled) {
            if (!examples.contains(line)
                    && seen.add(sources.stream()
                            .map(source -> text(source, line.before()))
                            .toList())) {
                byShape.computeIfAbsent(shape(line.before()), _ -> new ArrayList<>())
                        .add(line.before());
            }
        }
        budget.spend(lines.size());
        List<List<ObjectNode>> groups = byShape.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .limit(SAMPLE_SIZE * 2 / 3)
                .toList();
        return IntStream.range(0, SAMPLE_SIZE)
                .boxed()
                .flatMap(turn -> groups.stream()
                        .flatMap(group -> group.stream().skip(turn).limit(1)))
                .limit(SAMPLE_SIZE)
                .toList();
    }

    /** Grows with the text that the field shares with the wanted values. A like name, digits and dates count too. */
    private double relevance(FieldKey field) {
        double score = field.equals(key) ? 1000 : 0;
        score += Collections.disjoint(
                        Shapes.tokens(Shapes.lower(field.toString())), Shapes.tokens(Shapes.lower(key.toString())))
                ? 0
                : examples.size();
        for (int example = 0; example < examples.size(); example++) {
            String value = Shapes.lower(text(field, rows.get(example)));
            String wanted = Shapes.lower(Values.truncate(wantedText(example), MAX_VALUE_LENGTH));
            budget.spendOn(value);
            for (String token : Shapes.tokens(value).stream().limit(50).toList()) {
                score += wanted.contains(token)
                        ? Math.min(token.length(), 6)
                        : wanted.contains(token.substring(0, 1)) ? 0.2 : 0;
            }
            score += value.chars().anyMatch(Character::isDigit) ? 0.5 : 0;
            PartialTime time = TimeReader.MONTH_FIRST.read(value);
            time = time == null ? TimeReader.DAY_FIRST.read(value) : time;
            score += time != null && (time.hasDate() || time.hasTime()) ? 2 : 0;
        }
        return score;
    }
}
