package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.PartKind;
import dev.sluice.domain.model.value.Spans;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the checks that could tell a task's examples apart. */
final class CheckFinder {
    private static final int MAX_FIELDS = 30;
    private static final int MAX_TOKENS = 12;
    private static final int MAX_SHAPE = 24;
    private static final List<String> PATTERNS =
            List.of("\\S", "\\d", "\\pL", "^\\d", "^\\d+$", "\\d$", "^\\p{Lu}", "\\p{Ll}", "\\p{Lu}");

    private final FieldTask task;
    private final Map<List<Object>, Check> found = new LinkedHashMap<>();

    private CheckFinder(FieldTask task) {
        this.task = task;
    }

    /** The cheapest first. */
    static List<Check> checks(FieldTask task) {
        var finder = new CheckFinder(task);
        task.fields().stream()
                .limit(MAX_FIELDS)
                .takeWhile(_ -> !task.budget().isUsedUp())
                .forEach(finder::addChecks);
        return finder.found.values().stream()
                .sorted(Comparator.comparingDouble(Check::cost))
                .toList();
    }

    private void addChecks(FieldKey field) {
        List<JsonNode> values = task.examples().stream()
                .map(task.rows()::get)
                .map(field::read)
                .distinct()
                .toList();
        if (values.size() < 2) {
            return;
        }
        add(field, Operator.EXISTS, NullNode.getInstance(), 0.8);
        if (values.stream().allMatch(value -> value.isNumber() && NumberOperation.parse(value.asText()) != null)) {
            addThresholds(
                    field, values.stream().map(JsonNode::decimalValue).sorted().toList());
        }
        boolean source = task.sources().indexOf(field) == 0 || task.fields().size() <= 3;
        PATTERNS.stream()
                .limit(source ? PATTERNS.size() : 1)
                .forEach(pattern -> matches(field, pattern, 1 + 0.05 * PATTERNS.indexOf(pattern)));
        for (JsonNode value : values) {
            String text = Values.plainText(value);
            if (text.isEmpty() || text.length() > FieldTask.MAX_VALUE_LENGTH) {
                continue;
            }
            if (Check.canHold(text) && (value.isBoolean() || task.repeats(field, text::equals))) {
                add(field, Operator.ET, value, 1.1);
            }
            if (source) {
                addContents(field, text);
                addCounts(field, text);
            }
        }
    }

    private void addContents(FieldKey field, String text) {
        text.codePoints()
                .filter(c -> !Character.isLetterOrDigit(c))
                .distinct()
                .limit(MAX_TOKENS)
                .forEach(c -> add(field, Operator.CONTAINS, TextNode.valueOf(Character.toString(c)), 1));
        PartKind.LETTERS.find(text).texts().stream()
                .distinct()
                .limit(MAX_TOKENS)
                .filter(word -> task.repeats(field, other -> other.contains(word)))
                .forEach(word -> add(field, Operator.CONTAINS, TextNode.valueOf(word), word.length() > 1 ? 1.3 : 1.8));
        int[] characters = text.codePoints().toArray();
        for (int length = 1; length <= Math.min(3, characters.length); length++) {
            String start = new String(characters, 0, length);
            String end = new String(characters, characters.length - length, length);
            if (task.repeats(field, other -> other.startsWith(start))) {
                matches(field, "^" + quoted(start), Character.isLetterOrDigit(characters[0]) ? 2.6 : 1 + 0.2 * length);
            }
            if (task.repeats(field, other -> other.endsWith(end))) {
                matches(
                        field,
                        quoted(end) + "$",
                        Character.isLetterOrDigit(characters[characters.length - 1]) ? 3 : 1.1 + 0.2 * length);
            }
        }
    }

    private void addCounts(FieldKey field, String text) {
        int words = Spans.split(text, null).count();
        if (words > 1 && words < MAX_TOKENS) {
            matches(field, "(\\S+\\s+){" + (words - 1) + "}\\S", 1.4);
        }
        PartKind.SYMBOLS.find(text).texts().stream()
                .distinct()
                .limit(MAX_TOKENS)
                .forEach(symbol -> {
                    int count = Spans.split(text, symbol).count() - 1;
                    if (count > 1 && count < MAX_TOKENS) {
                        matches(field, "(" + quoted(symbol) + ".*){" + count + "}", 1.5);
                    }
                });
        if (text.length() <= MAX_SHAPE) {
            long digits = text.chars().filter(Character::isDigit).count();
            matches(field, "(\\d\\D*){" + Math.max(1, digits) + "}", 1.6);
            matches(field, "^.{" + text.length() + "}", 1.7);
            matches(field, "^.{" + text.length() + "}$", 2.4);
            matches(field, "^" + quoted(Shapes.of(text)).replace("a", "\\pL+").replace("9", "\\d+") + "$", 1.8);
        }
    }

    private void addThresholds(FieldKey field, List<BigDecimal> sorted) {
        for (int i = 1; i < sorted.size(); i++) {
            BigDecimal threshold = Formulas.roundestAbove(sorted.get(i - 1), sorted.get(i));
            add(field, Operator.GTE, DecimalNode.valueOf(threshold), threshold.signum() == 0 ? 0.9 : 1.05);
        }
    }

    private void matches(FieldKey field, String pattern, double cost) {
        add(field, Operator.MATCHES, TextNode.valueOf(pattern), cost);
    }

    private void add(FieldKey field, Operator operator, JsonNode value, double cost) {
        found.computeIfAbsent(List.of(field, operator, value), _ -> {
            task.budget().spend(100);
            return Check.of(field, operator, value, cost + (task.sources().indexOf(field) == 0 ? 0 : 0.2));
        });
    }

    private static String quoted(String text) {
        return text.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0");
    }
}
