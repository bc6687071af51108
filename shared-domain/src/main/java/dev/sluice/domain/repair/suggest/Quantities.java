package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.DecimalMark;
import dev.sluice.domain.model.schema.ValueFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the number out of text such as 12 kg. Only the column's own unit is ever just removed. Another is converted to it
 * or left, so that no choice of suggestions mixes units.
 */
final class Quantities {
    private static final String GAP = "[\\s\\pZ]*";
    private static final Pattern WORD = Pattern.compile("\\p{L}{2,}\\.?");
    private static final int MOST_WORDS = 5;
    private static final Set<String> QUALIFIERS =
            Set.of("plus", "minus", "less", "ish", "thousands", "millions", "lakhs", "crores", "times");

    private final FieldEvidence evidence;
    private final DecimalMarks marks;

    /** Each known unit that the field's values have, valid or not, selected or not. */
    private final Map<UnitName, List<Found>> units;

    private record Found(QuantityText quantity, UnitName.Written written) {}

    private Quantities(FieldEvidence evidence) {
        this.evidence = evidence;
        this.marks = evidence.marks();
        this.units = byUnit(evidence.allTexts());
    }

    static List<Candidate> knownUnits(FieldEvidence evidence, List<WrongValue> open) {
        return evidence.type().isNumber() ? new Quantities(evidence).knownUnits(open) : List.of();
    }

    /** Words after the number that are no unit that Sluice knows, as in 37 patients. */
    static List<Candidate> otherWords(FieldEvidence evidence, List<WrongValue> open) {
        return evidence.type().isNumber() ? new Quantities(evidence).otherWords(open) : List.of();
    }

    private List<Candidate> knownUnits(List<WrongValue> open) {
        Optional<UnitName> stated = statedUnit();
        Optional<UnitName> own = stated.or(this::commonestUnit);
        List<Candidate> candidates = new ArrayList<>();
        byUnit(WrongValue.texts(open)).forEach((unit, found) -> {
            if (own.filter(unit::equals).isPresent()) {
                String doubt = stated.isPresent() ? null : doubt(unit, found);
                candidates.add(take("Keep the number, without its unit (" + unit.name() + ")", found, false)
                        .guessing(doubt));
                candidates.add(take("Keep the number in " + unit.name() + ", and drop the words after it", found, true)
                        .dropping("The words after the unit are lost.")
                        .guessing(doubt));
            } else if (unit.times() != null
                    && own.filter(other -> other.times() != null).isEmpty()) {
                candidates.add(calculate(
                                "Write " + unit.name() + "s out in full", found, "scale", "times", unit.times())
                        .guessing(StepJson.quoted(spellings(found)) + " is taken to mean " + unit.name() + "."));
            } else if (own.filter(unit::convertsTo).isPresent()) {
                String into = own.get().name();
                candidates.add(calculate(
                                "Convert " + unit.name() + " to " + into,
                                found,
                                "convert_unit",
                                "from",
                                unit.name(),
                                "into",
                                into)
                        .guessing("The field is taken to be in " + into + "."));
            }
        });
        return candidates;
    }

    /** The unit that the field's format, its valid values or its name gives. */
    private Optional<UnitName> statedUnit() {
        return evidence.wrong().stream()
                .flatMap(value ->
                        value.identity.format() instanceof ValueFormat.Numeric format && format.currency() != null
                                ? UnitName.currency(format.currency()).stream()
                                : Stream.empty())
                .findFirst()
                .or(() -> byUnit(evidence.validTexts()).keySet().stream().findFirst())
                .or(() -> UnitName.ofName(evidence.nameWords()));
    }

    private Optional<UnitName> commonestUnit() {
        Map<UnitName, Long> counts = new LinkedHashMap<>();
        evidence.wrong()
                .forEach(value -> byUnit(List.of(value.text())).keySet().stream()
                        .filter(unit -> unit.times() == null)
                        .forEach(unit -> counts.merge(unit, Math.max(1, value.count), Long::sum)));
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    /** Why the commonest unit may not be the column's. Null if nothing speaks against it. */
    private @Nullable String doubt(UnitName unit, List<Found> found) {
        List<String> others = Stream.concat(
                        units.keySet().stream()
                                .filter(other -> !other.equals(unit))
                                .map(UnitName::name),
                        byWord(evidence.allTexts()).keySet().stream()
                                .filter(word -> unit.spellings().stream()
                                        .noneMatch(spelling -> NearestValues.isSlipOf(word, spelling))))
                .toList();
        if (!others.isEmpty()) {
            return "Other values are in " + StepJson.quoted(others) + ", so the field's own unit is not known.";
        }
        Optional<UnitName> named = UnitName.among(evidence.nameWords())
                .filter(other ->
                        !other.equals(unit) && (other.convertsTo(unit) || (other.isCurrency() && unit.isCurrency())))
                .findFirst();
        if (named.isPresent()) {
            return "The field's name suggests that it is in " + named.get().name() + ".";
        }
        Optional<ValidRange> range = ValidRange.of(evidence);
        List<Double> sizes =
                QuantityText.values(found.stream().map(Found::quantity).toList(), marks);
        if (range.isPresent() && !range.get().isSameUnitAs(sizes)) {
            return "The valid values are of another size, so they may be in another unit.";
        }
        boolean onlyM = spellings(units.getOrDefault(unit, found)).stream().allMatch(spelling -> spelling.equals("m"));
        return onlyM && range.isEmpty() ? "\"m\" may mean metres, minutes or millions." : null;
    }

    private List<Candidate> otherWords(List<WrongValue> open) {
        Map<String, Long> counts = new HashMap<>();
        evidence.wrong()
                .forEach(value -> byWord(List.of(value.text()))
                        .keySet()
                        .forEach(word -> counts.merge(word, Math.max(1, value.count), Long::sum)));
        Map<String, List<QuantityText>> words = byWord(WrongValue.texts(open));
        List<String> left = new ArrayList<>(words.keySet());
        left.sort(Comparator.comparingLong(word -> -counts.getOrDefault(word, 0L)));
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < MOST_WORDS && !left.isEmpty(); i++) {
            String word = left.getFirst();
            List<String> forms =
                    left.stream().filter(other -> isFormOf(other, word)).toList();
            Predicate<String> isSlip = other -> forms.stream().anyMatch(form -> NearestValues.isSlipOf(other, form));
            List<String> slips = left.stream()
                    .filter(other -> !forms.contains(other) && isSlip.test(other))
                    .toList();
            left.removeAll(forms);
            left.removeAll(Set.copyOf(slips));
            boolean alone = units.isEmpty()
                    && statedUnit().isEmpty()
                    && counts.keySet().stream().allMatch(other -> isFormOf(other, word) || isSlip.test(other));
            if (!alone
                    || !isWhatIsCounted(
                            word,
                            forms.stream()
                                    .mapToLong(form -> counts.getOrDefault(form, 0L))
                                    .sum())) {
                candidates.add(takeBefore("Keep the number, and drop \"" + word + "\"", forms, words)
                        .dropping("The word is lost. It may be a unit, or change what the number means."));
                left.addAll(slips);
                continue;
            }
            candidates.add(takeBefore("Keep the number, without \"" + word + "\"", forms, words));
            if (!slips.isEmpty()) {
                candidates.add(takeBefore("Keep the number, without a misspelt \"" + word + "\"", slips, words)
                        .guessing(StepJson.quoted(slips) + " may be other words."));
            }
        }
        return candidates;
    }

    /** A word says nothing new if the field is named for it, or if it is a plural that nearly every value has. */
    private boolean isWhatIsCounted(String word, long count) {
        return word.length() > 2
                && !QUALIFIERS.contains(word)
                && (evidence.nameWords().stream().anyMatch(name -> isFormOf(name, word))
                        || (word.endsWith("s") && count >= 10 && count > 10 * evidence.validCount()));
    }

    private static boolean isFormOf(String one, String other) {
        return one.equals(other)
                || Stream.of("s", "es").anyMatch(end -> one.equals(other + end) || other.equals(one + end));
    }

    private Candidate takeBefore(String title, List<String> spellings, Map<String, List<QuantityText>> words) {
        List<String> numbers = QuantityText.numbers(spellings.stream()
                .flatMap(word -> words.getOrDefault(word, List.of()).stream())
                .toList());
        String after =
                GAP + "(?i:" + StepJson.anyText(spellings.stream().limit(50).toList()) + ")\\.?";
        return Candidate.safe(title, takeSteps(numbers, number -> "[-+]?" + number + after, null))
                .guessing(marks.doubt(numbers))
                .quoting();
    }

    /** {@code withRest} says whether it is for the values that have words after their unit, or for the others. */
    private Candidate take(String title, List<Found> all, boolean withRest) {
        List<Found> found = all.stream()
                .filter(each -> each.written().rest().isEmpty() != withRest)
                .toList();
        return withSteps(title, found, withRest ? "[\\s\\pZ]+[^\\d\\s\\pZ]\\D*" : "", null, List.of());
    }

    private Candidate calculate(String title, List<Found> found, String step, Object... parameters) {
        FieldKey number = StepJson.temporary(evidence.key());
        return withSteps(
                title,
                found,
                "",
                number,
                List.of(StepJson.step(step, number, null, parameters), StepJson.moveTemporary(number, evidence.key())));
    }

    private Candidate withSteps(
            String title, List<Found> found, String rest, @Nullable FieldKey to, List<ObjectNode> then) {
        if (found.isEmpty()) {
            return Candidate.safe(title, List.of());
        }
        UnitName unit = found.getFirst().written().unit();
        String name = unit.pattern(spellings(found));
        List<String> numbers =
                QuantityText.numbers(found.stream().map(Found::quantity).toList());
        UnaryOperator<String> after = number -> "[-+]?" + number + GAP + name + "\\.?";
        UnaryOperator<String> either = number ->
                StepJson.anyOf(List.of(after.apply(number), "(?:-" + name + "|" + name + GAP + "-?)" + number));
        List<ObjectNode> steps = new ArrayList<>(
                takeSteps(numbers, number -> (unit.isCurrency() ? either : after).apply(number) + rest, to));
        steps.addAll(then);
        return Candidate.safe(title, steps).guessing(marks.doubt(numbers)).quoting();
    }

    private List<ObjectNode> takeSteps(List<String> numbers, UnaryOperator<String> around, @Nullable FieldKey to) {
        List<ObjectNode> steps = new ArrayList<>();
        marks.patterns(numbers).forEach((mark, number) -> {
            ObjectNode when = StepJson.matches(evidence.key(), StepJson.whole(around.apply(number)));
            String sign = mark == DecimalMark.POINT ? "." : ",";
            steps.add(
                    to == null
                            ? StepJson.step("take_number", evidence.key(), when, "decimalMark", sign)
                            : StepJson.step(
                                    "take_number",
                                    evidence.key(),
                                    steps.isEmpty() ? when : StepJson.and(when, StepJson.check(to, "not_exists")),
                                    "decimalMark",
                                    sign,
                                    "to",
                                    to.toString()));
        });
        return steps;
    }

    private static Set<String> spellings(List<Found> found) {
        return found.stream().map(each -> each.written().spelling()).collect(Collectors.toCollection(TreeSet::new));
    }

    private Map<UnitName, List<Found>> byUnit(List<String> texts) {
        return evidence.quantities(texts).stream()
                .flatMap(quantity -> UnitName.in(quantity).map(written -> new Found(quantity, written)).stream())
                .collect(Collectors.groupingBy(
                        found -> found.written().unit(), LinkedHashMap::new, Collectors.toList()));
    }

    /** By the one word, in lower case, that follows the number and is no known unit. A letter that touches it is no word. */
    private Map<String, List<QuantityText>> byWord(List<String> texts) {
        return evidence.quantities(texts).stream()
                .filter(quantity -> quantity.before().isEmpty()
                        && WORD.matcher(quantity.after()).matches()
                        && UnitName.in(quantity).isEmpty())
                .collect(Collectors.groupingBy(
                        quantity -> quantity.after().replace(".", "").toLowerCase(Locale.ROOT),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }
}
