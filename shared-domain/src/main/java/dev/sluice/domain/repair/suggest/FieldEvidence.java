package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been seen of one field: its wrong values and its valid ones. */
final class FieldEvidence {
    static final int LONGEST_TEXT = 300;
    private static final int MOST_VALID_VALUES = 2000;

    final Field field;
    private final Map<FieldKey, FieldEvidence> all;
    private final Map<WrongValue.Identity, WrongValue> wrong = new LinkedHashMap<>();
    private final Map<JsonNode, ValidValue> valid = new LinkedHashMap<>();
    /** A column's texts are read as quantities by many proposers. */
    private final Map<String, Optional<QuantityText>> quantities = new HashMap<>();

    private FieldKey key;
    private @Nullable Sorted sorted;
    private @Nullable DecimalMarks marks;

    /** The values in order. It is made when first asked for, and dropped when a value is added. */
    private record Sorted(
            List<WrongValue> wrong, List<ValidValue> valid, List<String> validTexts, List<String> allTexts) {}

    /** {@code given} is the value as the schema got it, and {@code typed} as it left it. */
    record ValidValue(JsonNode given, JsonNode typed, long count) {}

    /** {@code all} has the evidence of every field. */
    FieldEvidence(Field field, Map<FieldKey, FieldEvidence> all) {
        this.field = field;
        this.all = all;
        this.key = field.key();
    }

    /** Where a repair finds the field, which is elsewhere if {@code prepare} renames it. */
    FieldKey key() {
        return key;
    }

    void arrivesAs(FieldKey source) {
        if (wrong.isEmpty()) {
            key = source;
        }
    }

    Optional<FieldEvidence> other(String name) {
        return Optional.ofNullable(all.get(FieldKey.named(name)));
    }

    FieldType type() {
        return field.type();
    }

    WrongValue addWrong(WrongValue.Identity identity, CandidateTrial.Witness record) {
        sorted = null;
        marks = null;
        return wrong.computeIfAbsent(identity, _ -> new WrongValue(identity, record.input(), record.wrong()));
    }

    void addValid(JsonNode given, Map<String, String> columnFormats) {
        sorted = null;
        marks = null;
        ValidValue known = valid.get(given);
        if (known != null) {
            valid.put(given, new ValidValue(given, known.typed(), known.count() + 1));
        } else if (valid.size() < MOST_VALID_VALUES
                && !Values.isEmpty(given)
                && given.asText().length() <= LONGEST_TEXT) {
            field.read(given, field.formatFor(columnFormats))
                    .ifPresent(typed -> valid.put(given, new ValidValue(given, typed, 1)));
        }
    }

    /** Also those outside the selection. Commonest first. */
    List<WrongValue> wrong() {
        return sorted().wrong();
    }

    /** Commonest first. */
    List<ValidValue> valid() {
        return sorted().valid();
    }

    long validCount() {
        return valid.values().stream().mapToLong(ValidValue::count).sum();
    }

    List<String> validTexts() {
        return sorted().validTexts();
    }

    /** Every distinct text of the field, valid or not. */
    List<String> allTexts() {
        return sorted().allTexts();
    }

    DecimalMarks marks() {
        if (marks == null) {
            marks = DecimalMarks.of(this);
        }
        return marks;
    }

    /** Those of the texts that hold one number. */
    List<QuantityText> quantities(List<String> texts) {
        return texts.stream()
                .flatMap(text -> quantities.computeIfAbsent(text, QuantityText::of).stream())
                .toList();
    }

    private Sorted sorted() {
        if (sorted == null) {
            List<WrongValue> wrongValues = wrong.values().stream()
                    .sorted(Comparator.<WrongValue>comparingLong(value -> -value.count)
                            .thenComparing(WrongValue::text))
                    .toList();
            List<ValidValue> validValues = valid.values().stream()
                    .sorted(Comparator.<ValidValue>comparingLong(value -> -value.count())
                            .thenComparing(value -> value.given().asText()))
                    .toList();
            List<String> validTexts = validValues.stream()
                    .map(ValidValue::given)
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::textValue)
                    .toList();
            sorted = new Sorted(
                    wrongValues,
                    validValues,
                    validTexts,
                    Stream.concat(validTexts.stream(), WrongValue.texts(wrongValues).stream())
                            .toList());
        }
        return sorted;
    }

    /** Whether the text would be valid in the place of the wrong value. */
    boolean accepts(String text, WrongValue inPlaceOf) {
        return field.read(TextNode.valueOf(text), inPlaceOf.identity.format()).isPresent();
    }

    /** The words of the field's name, in lower case. */
    List<String> nameWords() {
        return List.of(field.name()
                .replaceAll("(\\p{Ll})(\\p{Lu})", "$1 $2")
                .toLowerCase(Locale.ROOT)
                .split("\\P{L}+", -1));
    }
}
