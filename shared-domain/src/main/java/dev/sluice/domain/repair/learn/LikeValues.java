package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes the condition that a field holds a value like the given ones. Digits may differ. Words may differ only if those
 * given vary widely, so that steps learned from {@code 5 kg} leave {@code 5 lb} alone.
 */
final class LikeValues {
    private static final int MOST_WORDINGS = 8;
    private static final int MOST_RUNS = 16;
    private static final int LONGEST_WORDS = 40;
    private static final int LONGEST_PATTERN = 900;
    private static final Pattern RUN = Pattern.compile("([0-9]+)|(\\p{L}(?:[\\p{L} ]*\\p{L})?)|(?s:.)");

    private LikeValues() {}

    /** If there are too many shapes for one pattern, those of the first values are kept. */
    static ObjectNode condition(FieldKey key, List<JsonNode> values) {
        List<String> texts = values.stream()
                .filter(value -> !Values.isEmpty(value))
                .map(Values::text)
                .toList();
        List<String> worded = shapes(texts, true);
        var pattern = new StringJoiner("|", "^(?:", ")$");
        for (String shape : worded.size() <= MOST_WORDINGS ? worded : shapes(texts, false)) {
            if (pattern.length() + shape.length() < LONGEST_PATTERN) {
                pattern.add(shape);
            }
        }
        ObjectNode like = check(key, "matches", pattern.toString());
        ObjectNode empty = check(key, "not_matches", "\\S");
        if (texts.size() == values.size() || texts.isEmpty()) {
            return texts.isEmpty() ? empty : like;
        }
        return Json.object().set("or", Json.array().add(like).add(empty));
    }

    private static List<String> shapes(List<String> texts, boolean keepWords) {
        return texts.stream().map(text -> shape(text, keepWords)).distinct().toList();
    }

    private static String shape(String text, boolean keepWords) {
        var shape = new StringBuilder();
        Matcher run = RUN.matcher(text);
        for (int runs = 0; run.find(); runs++) {
            if (runs == MOST_RUNS) {
                return shape + "(?s:.*)";
            }
            if (run.group(1) != null) {
                // Only its length tells a number that stands alone from a valid one.
                shape.append(run.group().equals(text) ? "\\d{" + Math.min(text.length(), 100) + "}" : "\\d+");
            } else if (run.group(2) != null) {
                shape.append(keepWords && run.group().length() <= LONGEST_WORDS ? run.group() : "\\pL[\\pL ]*");
            } else {
                shape.append("\\.+*?()|[]{}^$".contains(run.group()) ? "\\" : "")
                        .append(run.group());
            }
        }
        return shape.toString();
    }

    private static ObjectNode check(FieldKey key, String operator, String pattern) {
        return Json.object()
                .set(
                        "check",
                        Json.object()
                                .put("key", key.toString())
                                .put("operator", operator)
                                .put("value", pattern));
    }
}
