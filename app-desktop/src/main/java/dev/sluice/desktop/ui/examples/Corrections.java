package dev.sluice.desktop.ui.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.ui.examples.GridCell.Position;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that a person has given for cells, and the types that typed text gets. */
final class Corrections {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]{0,37})(\\.[0-9]{1,38})?");

    private final boolean guessesNumbers;
    private final Map<Position, JsonNode> values = new LinkedHashMap<>();
    private final Set<Position> keptToTheirRows = new HashSet<>();
    private final Set<String> sentRows = new HashSet<>();
    private Set<FieldKey> numbers = Set.of();

    /** With {@code guessesNumbers}, the examples are numbers as long as all of them look like it. */
    Corrections(boolean guessesNumbers) {
        this.guessesNumbers = guessesNumbers;
    }

    void retain(Set<String> rowIds, Set<FieldKey> numberFields) {
        values.keySet().removeIf(cell -> !rowIds.contains(cell.rowId()));
        numbers = numberFields;
    }

    /** The text becomes a number, or true or false, if the field or the value that it replaces is one. */
    void type(Position cell, String text, JsonNode replaced) {
        String bare = text.strip();
        if (bare.isEmpty()) {
            put(cell, NullNode.getInstance());
        } else if ((numbers.contains(cell.field()) || replaced.isNumber()) && isNumber(bare)) {
            put(cell, number(bare));
        } else if (replaced.isBoolean() && List.of("true", "false").contains(bare)) {
            put(cell, BooleanNode.valueOf(Boolean.parseBoolean(bare)));
        } else {
            put(cell, TextNode.valueOf(text));
        }
    }

    void put(Position cell, JsonNode value) {
        values.put(cell, value);
    }

    void remove(Position cell) {
        values.remove(cell);
        keptToTheirRows.remove(cell);
    }

    void keepToItsRow(Position cell) {
        keptToTheirRows.add(cell);
    }

    boolean teaches(Position cell) {
        return !keptToTheirRows.contains(cell);
    }

    void markSent(Collection<String> rowIds) {
        sentRows.addAll(rowIds);
    }

    boolean isSent(String rowId) {
        return sentRows.contains(rowId);
    }

    List<Position> positions() {
        return List.copyOf(values.keySet());
    }

    @Nullable
    JsonNode value(Position cell) {
        JsonNode value = values.get(cell);
        if (value == null || value.isNull() || !guessesNumbers) {
            return value;
        }
        boolean allNumbers =
                values.values().stream().allMatch(each -> each.isNull() || isNumber(Values.plainText(each)));
        return allNumbers ? number(Values.plainText(value)) : TextNode.valueOf(Values.plainText(value));
    }

    /** By row id, the corrections to learn from. */
    Map<String, Map<FieldKey, JsonNode>> examples() {
        Map<String, Map<FieldKey, JsonNode>> examples = new HashMap<>();
        values.keySet().stream()
                .filter(this::teaches)
                .forEach(cell -> examples.computeIfAbsent(cell.rowId(), _ -> new LinkedHashMap<>())
                        .put(cell.field(), value(cell)));
        return examples;
    }

    private static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    private static JsonNode number(String text) {
        return DecimalNode.valueOf(new BigDecimal(text));
    }
}
