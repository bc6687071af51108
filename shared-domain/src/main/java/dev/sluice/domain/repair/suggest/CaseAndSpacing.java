package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mends text that breaks its field's rule only by its letter case or its spaces. */
final class CaseAndSpacing {
    private static final Map<String, UnaryOperator<String>> CASES = new TreeMap<>(Map.of(
            "upper", text -> text.toUpperCase(Locale.ROOT),
            "lower", text -> text.toLowerCase(Locale.ROOT)));

    private CaseAndSpacing() {}

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        if (evidence.type() != FieldType.STRING) {
            return List.of();
        }
        Pattern pattern = evidence.field.pattern();
        List<Candidate> candidates = new ArrayList<>();
        if (!evidence.field.oneOf().isEmpty()) {
            candidates.add(asAllowed(evidence, open));
        } else if (pattern != null) {
            candidates.add(toPattern(evidence, open, pattern));
        }
        candidates.add(asKnown(evidence, open));
        return candidates;
    }

    /** Allowed values that differ only in case or spacing, as mW and MW do, are never chosen between. */
    private static Candidate asAllowed(FieldEvidence evidence, List<WrongValue> open) {
        Set<String> found =
                WrongValue.texts(open).stream().map(CaseAndSpacing::folded).collect(Collectors.toSet());
        List<ObjectNode> steps = byFolded(evidence.field.oneOf().stream().map(JsonNode::asText)).entrySet().stream()
                .filter(allowed -> found.contains(allowed.getKey()))
                .limit(StepJson.MOST_LITERALS)
                .map(allowed -> StepJson.stepFor(
                        "(?i)^[\\s\\pZ]*" + Pattern.quote(allowed.getKey()).replace(" ", "[\\s\\pZ]+") + "[\\s\\pZ]*$",
                        "add_key",
                        evidence.key(),
                        "value",
                        allowed.getValue()))
                .toList();
        return Candidate.safe("Write as the allowed value, in its letter case and spacing", steps)
                .quoting();
    }

    private static Candidate toPattern(FieldEvidence evidence, List<WrongValue> open, Pattern pattern) {
        FieldKey key = evidence.key();
        String valid = "^(?:" + pattern.pattern() + ")$";
        ObjectNode wrong = StepJson.check(key, "not_matches", valid);
        List<String> texts = WrongValue.texts(open);
        List<String> cases = CASES.keySet().stream()
                .filter(name -> texts.stream()
                        .map(CaseAndSpacing::tidy)
                        .anyMatch(text -> !pattern.matches(text)
                                && pattern.matches(
                                        Objects.requireNonNull(CASES.get(name)).apply(text))))
                .toList();
        boolean changesCase = cases.size() == 1;
        boolean spaced = texts.stream().anyMatch(text -> !tidy(text).equals(text));
        // Only text that would be valid afterwards is touched: a run of spaces stands for each that the pattern has.
        String loose = (changesCase ? "(?i)" : "") + "^[\\s\\pZ]*(?:(?:" + unanchored(pattern) + ")[\\s\\pZ]*)?$";
        ObjectNode when = StepJson.and(wrong, StepJson.matches(key, loose));
        List<ObjectNode> steps = new ArrayList<>();
        if (spaced) {
            steps.add(StepJson.step("trim", key, when));
        }
        if (changesCase) {
            steps.add(StepJson.step("change_case", key, when, "case", cases.getFirst()));
        }
        String trim = spaced ? ", and remove the spaces around it" : "";
        return Candidate.safe(
                changesCase ? "Write in " + cases.getFirst() + " case" + trim : "Remove the spaces around the value",
                steps);
    }

    /** What the general steps leave, such as a name in capitals or with two spaces inside, value by value. */
    private static Candidate asKnown(FieldEvidence evidence, List<WrongValue> open) {
        Map<String, String> known = byFolded(evidence.validTexts().stream());
        Pattern pattern = evidence.field.pattern();
        Map<String, JsonNode> replacements = new LinkedHashMap<>();
        for (WrongValue value : open) {
            String text = value.text();
            boolean general = pattern != null
                    && Stream.concat(
                                    Stream.of(text.strip()),
                                    CASES.values().stream().map(change -> change.apply(text.strip())))
                            .anyMatch(pattern::matches);
            String better = evidence.accepts(tidy(text), value) ? tidy(text) : known.get(folded(text));
            if (better != null && !general && evidence.field.oneOf().isEmpty()) {
                replacements.put(text, TextNode.valueOf(better));
            }
        }
        return Candidate.safe(
                        "Use the letter case and spacing of the valid values",
                        StepJson.replaceEach(evidence.key(), replacements))
                .quoting();
    }

    static String unanchored(Pattern pattern) {
        return pattern.pattern().replaceFirst("^\\^", "").replaceFirst("(?<!\\\\)\\$$", "");
    }

    /** Each text by its folded form, unless another has the same. */
    private static Map<String, String> byFolded(Stream<String> texts) {
        Map<String, String> unique = new LinkedHashMap<>();
        texts.distinct()
                .collect(Collectors.groupingBy(CaseAndSpacing::folded, LinkedHashMap::new, Collectors.toList()))
                .forEach((folded, alike) -> {
                    if (alike.size() == 1) {
                        unique.put(folded, alike.getFirst());
                    }
                });
        return unique;
    }

    private static String tidy(String text) {
        return text.replaceAll("[\\s\\p{Z}]+", " ").strip();
    }

    private static String folded(String text) {
        return tidy(text).toLowerCase(Locale.ROOT);
    }
}
