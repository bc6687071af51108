package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.schema.FieldType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replaces a typing slip with the allowed or common value that is nearest to it. That is always a guess. */
final class NearestValues {
    private static final int MOST_TARGETS = 1000;
    private static final int MOST_COMPARED = 1000;
    private static final int LEAST_USES = 3;
    private static final int MOST_EDITS = 12;

    private NearestValues() {}

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        boolean allowed = !evidence.field.oneOf().isEmpty();
        List<String> targets = (allowed ? evidence.field.oneOf().stream().map(JsonNode::asText) : common(evidence))
                .limit(MOST_TARGETS)
                .toList();
        Map<String, JsonNode> replacements = new LinkedHashMap<>();
        WrongValue.texts(open).stream()
                .filter(text -> !EmptyMarkers.isMarker(text))
                .limit(MOST_COMPARED)
                .forEach(text -> nearest(text.strip(), targets, evidence.type())
                        .ifPresent(target -> replacements.put(text, TextNode.valueOf(target))));
        return List.of(Candidate.safe(
                        "Replace typing slips with the nearest " + (allowed ? "allowed" : "common") + " value",
                        StepJson.replaceEach(evidence.key(), replacements))
                .guessing("The nearest value may not be the one that was meant.")
                .quoting());
    }

    static boolean isSlipOf(String text, String target) {
        return target.length() > 3 && distance(text, target, limit(target)) <= limit(target);
    }

    /** Values that repeat, in a field where most do. */
    private static Stream<String> common(FieldEvidence evidence) {
        List<FieldEvidence.ValidValue> repeated = evidence.valid().stream()
                .filter(value -> value.count() >= LEAST_USES && value.given().isTextual())
                .toList();
        boolean mostRepeat =
                2 * repeated.stream().mapToLong(FieldEvidence.ValidValue::count).sum() > evidence.validCount();
        if (evidence.type() == FieldType.BOOLEAN && repeated.isEmpty()) {
            return Stream.of("true", "false");
        }
        return mostRepeat ? repeated.stream().map(value -> value.given().textValue()) : Stream.empty();
    }

    /** Empty if none is near, or if two are as near. */
    private static Optional<String> nearest(String text, List<String> targets, FieldType type) {
        String lower = text.toLowerCase(Locale.ROOT);
        List<String> nearest = new ArrayList<>();
        int least = MOST_EDITS;
        for (String target : targets) {
            int limit = Math.min(least, limit(target));
            boolean comparable =
                    type == FieldType.STRING || type == FieldType.BOOLEAN || hasLettersForDigits(text, target);
            int distance = comparable ? distance(lower, target.toLowerCase(Locale.ROOT), limit) : Integer.MAX_VALUE;
            if (distance <= limit) {
                if (distance < least) {
                    nearest.clear();
                }
                least = distance;
                nearest.add(target);
            }
        }
        return nearest.size() == 1 ? Optional.of(nearest.getFirst()) : Optional.empty();
    }

    /** A number or a date with one other digit is another value and no slip, so only a letter in a digit's place counts. */
    private static boolean hasLettersForDigits(String text, String target) {
        return text.length() == target.length()
                && text.length() > 2
                && QuantityText.of(text).flatMap(UnitName::in).isEmpty()
                && IntStream.range(0, text.length())
                        .allMatch(i -> text.charAt(i) == target.charAt(i) || Character.isLetter(text.charAt(i)));
    }

    private static int limit(String target) {
        return target.length() < 2 ? 0 : Math.clamp((target.length() + 1) / 3, 1, MOST_EDITS);
    }

    /** Insertions, deletions, replacements and swaps of neighbours. Any number above {@code limit} stands for more. */
    private static int distance(String one, String other, int limit) {
        if (Math.abs(one.length() - other.length()) > limit) {
            return limit + 1;
        }
        int[] twoBack = new int[other.length() + 1];
        int[] last = IntStream.rangeClosed(0, other.length()).toArray();
        int[] row = new int[other.length() + 1];
        for (int i = 1; i <= one.length(); i++) {
            row[0] = i;
            int least = i;
            for (int j = 1; j <= other.length(); j++) {
                int replace = last[j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(last[j], row[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && one.charAt(i - 1) == other.charAt(j - 2)
                        && one.charAt(i - 2) == other.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoBack[j - 2] + 1);
                }
                least = Math.min(least, row[j]);
            }
            if (least > limit) {
                return limit + 1;
            }
            int[] free = twoBack;
            twoBack = last;
            last = row;
            row = free;
        }
        return last[other.length()];
    }
}
