package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes a value out of the text around it. */
final class StrayText {
    /** Quotes, separators that were left over, and characters that cannot be seen. None of them says anything. */
    private static final String QUOTE = "[\\s\\pZ\\p{Cf}\"“”„«»`]";

    private static final String BEFORE = "(?:" + QUOTE + "|['‘\\[]|=\"|&nbsp;)";
    private static final String AFTER = "(?:" + QUOTE + "|['’\\],;]|&nbsp;)";
    private static final String TIME = "\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?: ?[AaPp]\\.? ?[Mm]\\.?)?";
    private static final String DATE =
            "(?:\\d{4}-\\d\\d-\\d\\d|\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{4}|\\d{1,2}[- ]\\pL{3,9}[- ]\\d{4}|\\pL{3,9} \\d{1,2}, \\d{4})";
    private static final int LONGEST_PATTERN = 1500;

    private StrayText() {}

    /** A pattern for the field's values. Empty for text that no rule describes. */
    static Optional<String> valuePattern(Field field) {
        return Optional.ofNullable(
                switch (field.type()) {
                    case INT, DECIMAL, DOUBLE -> "-?\\d(?:[\\d.,]*\\d)?";
                    case TIME -> TIME;
                    case DATE -> DATE;
                    case TIMESTAMP -> DATE + "(?:[T ]" + TIME + "(?: ?(?:Z|UTC|GMT|[-+]\\d\\d:?\\d\\d))?)?";
                    case BOOLEAN -> "(?i:true|false|yes|no)";
                    case STRING ->
                        !field.oneOf().isEmpty()
                                ? StepJson.anyText(field.oneOf().stream()
                                        .map(JsonNode::asText)
                                        .sorted(Comparator.comparingInt(text -> -text.length()))
                                        .toList())
                                : field.pattern() == null
                                        ? null
                                        : "(?:" + CaseAndSpacing.unanchored(field.pattern()) + ")";
                });
    }

    /** A lone quote after a number is left, as it may mean feet or inches. */
    static List<Candidate> punctuation(FieldEvidence evidence, List<WrongValue> open) {
        Optional<String> value = valuePattern(evidence.field);
        if (value.isEmpty() || WrongValue.texts(open).isEmpty()) {
            return List.of();
        }
        FieldKey key = evidence.key();
        String valid = StepJson.whole(value.get());
        String wrapped = "^" + BEFORE + "*(" + value.get() + ")" + AFTER + "*\\.?$";
        ObjectNode when = StepJson.and(
                StepJson.matches(key, wrapped),
                StepJson.check(
                        key, "not_matches", evidence.type().isNumber() ? "^\\s*-?[\\d.,]+(?:['’\"”].*|\\s*)$" : valid));
        Pattern isWrapped = Pattern.compile(wrapped);
        // The year '76 and the footnote [1] are not the numbers 76 and 1.
        boolean otherSize = ValidRange.of(evidence)
                .filter(range -> !range.suits(
                        QuantityText.values(
                                evidence.quantities(WrongValue.texts(open).stream()
                                        .filter(isWrapped::matches)
                                        .toList()),
                                evidence.marks()),
                        1))
                .isPresent();
        return List.of(Candidate.safe(
                        "Remove the quotes or punctuation around the value",
                        List.of(StepJson.step("extract", key, when, "pattern", wrapped)))
                .guessing(otherSize ? "The valid values are of another size, so the marks may mean something." : null));
    }

    static List<Candidate> words(FieldEvidence evidence, List<WrongValue> open) {
        String value = valuePattern(evidence.field).orElse(null);
        if (value == null) {
            return List.of();
        }
        Pattern finder = Pattern.compile(value);
        Map<String, Set<String>> aftersByBefore = new LinkedHashMap<>();
        Set<String> dropped = new LinkedHashSet<>();
        for (WrongValue wrong : open) {
            String text = wrong.text();
            Matcher found = finder.matcher(text);
            if (!found.find() || found.group().isEmpty() || !evidence.accepts(found.group(), wrong)) {
                continue;
            }
            String before = text.substring(0, found.start());
            String after = text.substring(found.end());
            if (!(before + after).isBlank()
                    && standsApart(evidence.type(), before, found.group(), after)
                    && !found.find()) {
                aftersByBefore
                        .computeIfAbsent(shape(before), _ -> new LinkedHashSet<>())
                        .add(shape(after));
                dropped.add((before.strip() + " " + after.strip()).strip());
            }
        }
        List<ObjectNode> steps = new ArrayList<>();
        aftersByBefore.forEach((before, afters) -> {
            List<String> fitting = new ArrayList<>();
            int length = before.length() + value.length();
            for (String after : afters) {
                length += after.length() + 1;
                if (length < LONGEST_PATTERN) {
                    fitting.add(after);
                }
            }
            String pattern = "^" + before + "(" + value + ")" + StepJson.anyOf(fitting) + "$";
            if (!fitting.isEmpty() && steps.size() < 20) {
                steps.add(StepJson.stepFor(pattern, "extract", evidence.key(), "pattern", pattern));
            }
        });
        return List.of(Candidate.safe("Keep the value, and drop the text around it", steps)
                .dropping("Text such as " + StepJson.quoted(dropped) + " is lost.")
                .quoting());
    }

    /** Whether the text around the value is no part of it: not the rest of a word, a unit, a sign or a time zone. */
    private static boolean standsApart(FieldType type, String before, String value, String after) {
        boolean touches = before.matches("(?s).*[\\p{L}\\d]") || after.matches("(?s)[\\p{L}\\d].*");
        if (type.isNumber()) {
            String around = before + after;
            return !touches
                    && !around.matches("(?s).*[%\\p{Sc}].*")
                    && !before.matches("(?s).*[-−–(.,]\\s*(?<!\\p{L}\\.\\s?)")
                    && QuantityText.of(value + after).flatMap(UnitName::in).isEmpty()
                    && UnitName.currency(before.strip()).isEmpty();
        }
        return switch (type) {
            case TIME -> !before.matches("(?s).*\\d") && !after.matches("(?s)\\d.*| ?[aApP](?![a-z]).*");
            case DATE -> !touches || (before.isEmpty() && after.matches("T\\d.*"));
            case TIMESTAMP -> !touches && !after.matches("(?s)\\W*(?:[A-Z]{2,5}\\b|\\d).*");
            default -> !touches || (value.endsWith(".") && !before.matches("(?s).*[\\p{L}\\d]"));
        };
    }

    private static String shape(String text) {
        return Pattern.quote(text).replaceAll("\\d+", "\\\\d+").replaceAll("\\s+", "\\\\s+");
    }
}
