package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves a value that slid into the next column, or that came under a name spelt otherwise, to its own empty field. */
final class MisplacedValues {
    private static final String SEPARATOR = "[\\s,;]+";
    private static final int LEAST_RECORDS = 3;
    private static final int MOST_LISTED = 100;

    private MisplacedValues() {}

    /** The texts beside a field, where just one of the two is empty, and for a field that is absent those of like name. */
    static Map<String, String> neighbours(FieldKey key, ObjectNode record) {
        String name = key.topLevelName().orElse(null);
        if (name == null) {
            return Map.of();
        }
        List<String> names = record.properties().stream().map(Map.Entry::getKey).toList();
        int at = names.indexOf(name);
        boolean empty = Values.isEmpty(key.read(record));
        Map<String, String> neighbours = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            JsonNode value = record.path(names.get(i));
            if (at < 0 && letters(names.get(i)).equals(letters(name))) {
                neighbours.put(names.get(i), "");
            } else if (at >= 0 && Math.abs(i - at) == 1 && Values.isEmpty(value) != empty) {
                neighbours.put(names.get(i), Values.text(value));
            }
        }
        return neighbours;
    }

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        List<Candidate> candidates = new ArrayList<>();
        List<String> names = open.stream()
                .flatMap(value -> value.identity.neighbours().keySet().stream())
                .distinct()
                .limit(10)
                .toList();
        for (String name : names) {
            FieldKey other = FieldKey.named(name);
            List<WrongValue> beside = open.stream()
                    .filter(value -> value.identity.neighbours().containsKey(name))
                    .toList();
            List<WrongValue> empty = beside.stream()
                    .filter(value -> Values.isEmpty(value.value()))
                    .toList();
            Stream<Candidate> found = Stream.empty();
            if (letters(name).equals(letters(evidence.key().firstName()))) {
                found = Stream.of(Candidate.safe(
                        "Rename " + name + " to " + evidence.key(),
                        List.of(StepJson.step(
                                "rename_key",
                                other,
                                StepJson.check(evidence.key(), "not_exists"),
                                "to",
                                evidence.key().toString()))));
            } else if (!empty.isEmpty()) {
                found = moves(
                        other,
                        evidence,
                        empty,
                        value -> value.identity.neighbours().getOrDefault(name, ""));
            } else if (evidence.other(name).isPresent()) {
                found = moves(evidence.key(), evidence.other(name).get(), beside, WrongValue::text);
            }
            found.forEach(
                    candidate -> candidates.add(candidate.alsoChanging(other).quoting()));
        }
        return candidates;
    }

    /** {@code cell} gives the text at {@code from} in each of the records, whose field {@code into} is empty. */
    private static Stream<Candidate> moves(
            FieldKey from, FieldEvidence into, List<WrongValue> records, Function<WrongValue, String> cell) {
        String value = valuePattern(into).orElse(null);
        if (value == null) {
            return Stream.empty();
        }
        FieldKey to = into.key();
        FieldKey moved = StepJson.temporary(to);
        Set<String> known = new HashSet<>(into.validTexts());
        into.field.oneOf().forEach(allowed -> known.add(allowed.asText()));
        List<Candidate> candidates = new ArrayList<>();
        for (Part part : List.of(
                new Part(
                        "the end of " + from,
                        "^.*[^\\s,;]" + SEPARATOR + "(" + value + ")\\s*$",
                        "^(.*[^\\s,;])" + SEPARATOR + value + "\\s*$"),
                new Part(
                        "the start of " + from,
                        "^\\s*(" + value + ")" + SEPARATOR + "[^\\s,;].*$",
                        "^\\s*" + value + SEPARATOR + "([^\\s,;].*)$"),
                new Part(from.toString(), StepJson.whole("(" + value + ")"), null))) {
            Pattern pattern = Pattern.compile(part.value());
            long matching = 0;
            long familiar = 0;
            for (WrongValue record : records) {
                Matcher found = pattern.matcher(cell.apply(record));
                if (found.find()) {
                    matching += record.count;
                    familiar += known.contains(found.group(1)) ? record.count : 0;
                }
            }
            // A neighbour that is a field of its own has such text in good records too. Its valid values include those
            // beside an empty field, also from outside the selection.
            long slid = into.wrong().stream()
                    .filter(wrong -> Values.isEmpty(wrong.value()))
                    .filter(wrong -> pattern.matcher(wrong.identity.neighbours().getOrDefault(from.firstName(), ""))
                            .find())
                    .mapToLong(wrong -> wrong.seen)
                    .sum();
            boolean usual = into.other(from.firstName()).stream()
                            .flatMap(neighbour -> neighbour.valid().stream())
                            .filter(valid ->
                                    pattern.matcher(valid.given().asText()).find())
                            .mapToLong(FieldEvidence.ValidValue::count)
                            .sum()
                    > Math.max(slid, matching) + matching + into.validCount() / 20;
            if (matching == 0 || usual) {
                continue;
            }
            ObjectNode when = StepJson.and(StepJson.isEmpty(to), StepJson.matches(from, part.value()));
            ObjectNode taken = StepJson.check(moved, "exists");
            Candidate candidate = Candidate.safe(
                    "Move the value from " + part.place() + " into " + to,
                    List.of(
                            StepJson.step("extract", from, when, "pattern", part.value(), "to", moved.toString()),
                            part.rest() == null
                                    ? StepJson.step("add_key", from, taken, "value", NullNode.getInstance())
                                    : StepJson.step("extract", from, taken, "pattern", part.rest()),
                            StepJson.moveTemporary(moved, to)));
            boolean shown = into.type() == FieldType.STRING
                    && part.rest() != null
                    && matching >= LEAST_RECORDS
                    && 10 * familiar >= 9 * matching
                    && 10 * matching >= 9 * WrongValue.total(records)
                    && into.other(from.firstName()).isPresent();
            candidates.add(candidate.guessing(shown ? null : "It may belong where it is."));
        }
        return candidates.stream();
    }

    /** Where in its neighbour a value lies. {@code value} and {@code rest} each have one group; a whole cell leaves no rest. */
    private record Part(
            String place, String value, @Nullable String rest) {}

    /** By the field's rules, or else by its valid values: codes of one length in capitals, or a few that repeat. */
    private static Optional<String> valuePattern(FieldEvidence evidence) {
        List<String> valid = evidence.validTexts();
        return StrayText.valuePattern(evidence.field)
                .filter(pattern -> pattern.length() < 1500)
                .or(() -> {
                    if (valid.isEmpty() || evidence.validCount() < 2L * valid.size()) {
                        return Optional.empty();
                    }
                    String code = "[A-Z]{" + valid.getFirst().length() + "}";
                    return valid.stream().allMatch(text -> text.matches(code))
                            ? Optional.of(code)
                            : Optional.of(StepJson.anyText(valid)).filter(_ -> valid.size() <= MOST_LISTED);
                });
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }
}
