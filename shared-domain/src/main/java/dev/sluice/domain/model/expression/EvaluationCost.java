package dev.sluice.domain.model.expression;

import dev.sluice.domain.model.schema.CellText;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one evaluation has spent: a unit for each operation, and more for long text, lists and numbers. Counting sizes stops an
 * expression that doubles a value again and again, which a limit on operations alone would let fill the heap.
 */
final class EvaluationCost {
    private static final long LIMIT = 100_000;
    private static final int CHARACTERS_A_UNIT = 100;
    private static final int ITEMS_A_UNIT = 100;
    private static final int DIGITS_A_UNIT = 10;

    private long spent;
    private long contents;

    void add(@Nullable Object value) {
        spent += 1
                + switch (value) {
                    case String text -> text.length() / CHARACTERS_A_UNIT;
                    case Collection<?> items -> items.size() / ITEMS_A_UNIT;
                    case CellText cell -> cell.text().length() / CHARACTERS_A_UNIT;
                    case Fraction number -> Math.min(number.digits(), Fraction.MAX_DIGITS) / DIGITS_A_UNIT;
                    case null, default -> 0;
                };
        check();
    }

    /** For a list or map that the expression builds. It can hold another many times over, and each time counts. */
    void addContents(@Nullable Object value) {
        contents +=
                1 + ((value instanceof CellText cell ? cell.text() : value) instanceof String text ? text.length() : 0);
        check();
        if (value instanceof Map<?, ?> fields) {
            fields.values().forEach(this::addContents);
        } else if (value instanceof Collection<?> items) {
            items.forEach(this::addContents);
        }
    }

    /** CEL lets {@code ||} and {@code &&} absorb a fault, so the end of an evaluation checks again. */
    void check() {
        if (spent + contents / ITEMS_A_UNIT > LIMIT) {
            throw new Expression.EvaluationException("the expression went past its cost limit");
        }
    }
}
