package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.schema.FieldType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Empties values that stand for nothing. That mends them only where the field may be empty. */
final class EmptyMarkers {
    private static final List<String> USUAL = List.of(
            "n/a", "n.a.", "n.a", "n/a.", "#n/a", "#na", "<na>", "null", "(null)", "<null>", "\\n", "-", "--", "---",
            "–", "—");

    /** In a field of text these can be values, as NA is Namibia and Nat a name. */
    private static final List<String> USUAL_UNLESS_TEXT = List.of("na", "none", "nan", "nat");

    /** These may say that there is a value, which is unknown, zero or yet to come. */
    private static final List<String> LIKELY = List.of(
            "na",
            "none",
            "nan",
            "nat",
            "nil",
            "?",
            "??",
            "???",
            ".",
            "..",
            "...",
            "empty",
            "(empty)",
            "blank",
            "(blank)",
            "missing",
            "unknown",
            "undefined",
            "no data",
            "not available",
            "not applicable",
            "not set",
            "n/d",
            "k.a.");

    private static final int MOST_EMPTIED = 20;

    private EmptyMarkers() {}

    static boolean isMarker(String text) {
        return USUAL.contains(folded(text)) || LIKELY.contains(folded(text));
    }

    /** The second candidate does the same without naming what was found, for a sensitive field. */
    static List<Candidate> usual(FieldEvidence evidence, List<WrongValue> open) {
        List<String> markers = Stream.concat(
                        USUAL.stream(),
                        evidence.type() == FieldType.STRING ? Stream.empty() : USUAL_UNLESS_TEXT.stream())
                .toList();
        List<String> found = among(open, markers);
        if (found.isEmpty()) {
            return List.of();
        }
        ObjectNode general = StepJson.stepFor(
                "(?i)" + StepJson.whole(StepJson.anyText(markers)),
                "add_key",
                evidence.key(),
                "value",
                NullNode.getInstance());
        return List.of(
                emptying("Treat " + StepJson.quoted(found) + " as empty", evidence, found),
                Candidate.safe("Treat the usual markers for nothing as empty", List.of(general)));
    }

    static List<Candidate> likely(FieldEvidence evidence, List<WrongValue> open) {
        List<String> found = among(open, LIKELY);
        return List.of(emptying("Treat " + StepJson.quoted(found) + " as empty", evidence, found)
                .guessing("These may mean more than that there is no value."));
    }

    static List<Candidate> lastResort(FieldEvidence evidence, List<WrongValue> open) {
        List<JsonNode> values = open.stream()
                .filter(value -> !value.text().isEmpty() || value.value().isNumber())
                .map(WrongValue::value)
                .distinct()
                .limit(MOST_EMPTIED)
                .toList();
        return List.of(Candidate.safe(
                        "Drop "
                                + StepJson.quoted(
                                        values.stream().map(JsonNode::asText).toList()) + ", and leave the field empty",
                        values.stream()
                                .map(value -> StepJson.replace(evidence.key(), value, NullNode.getInstance()))
                                .toList())
                .dropping("The values are lost.")
                .quoting());
    }

    private static Candidate emptying(String title, FieldEvidence evidence, List<String> texts) {
        Map<String, JsonNode> replacements = new LinkedHashMap<>();
        texts.forEach(text -> replacements.put(text, NullNode.getInstance()));
        return Candidate.safe(title, StepJson.replaceEach(evidence.key(), replacements))
                .quoting();
    }

    private static List<String> among(List<WrongValue> open, List<String> markers) {
        return WrongValue.texts(open).stream()
                .filter(text -> markers.contains(folded(text)))
                .toList();
    }

    private static String folded(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
