package dev.sluice.domain.model.expression;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What one evaluation has spent: a unit for each operation, and more for long text and lists. Counting sizes stops an
 * expression that doubles a value again and again, which a limit on operations alone would let fill the heap.
 */
final class EvaluationCost {
    private static final long LIMIT = 100_000;
    private static final int CHARACTERS_A_UNIT = 100;
    private static final int ITEMS_A_UNIT = 100;

    private long spent;

    void add(@Nullable Object value) {
        spent += 1
                + switch (value) {
                    case String text -> text.length() / CHARACTERS_A_UNIT;
                    case Collection<?> items -> items.size() / ITEMS_A_UNIT;
                    case null, default -> 0;
                };
        check();
    }

    /** CEL lets {@code ||} and {@code &&} absorb a fault, so the end of an evaluation checks again. */
    void check() {
        if (spent > LIMIT) {
            throw new Expression.EvaluationException("the expression went past its cost limit");
        }
    }
}
