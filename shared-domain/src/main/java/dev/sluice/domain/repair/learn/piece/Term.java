package dev.sluice.domain.repair.learn.piece;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.value.Arithmetic;
import dev.sluice.domain.model.value.RewriteTime;
import dev.sluice.domain.model.value.TextParts;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Fields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field with a chain of operations on it. Its value in each of a task's rows is computed when first asked for. */
public final class Term {
    static final Comparator<Term> CHEAPEST_FIRST = Comparator.comparingDouble(Term::cost);

    private final FieldTask task;
    private final FieldKey field;
    private final @Nullable Term parent;
    private final @Nullable ValueOperation operation;
    private final double cost;
    private final @Nullable String[] values;
    private long computedRows;

    public Term(FieldTask task, FieldKey field, double cost) {
        this(task, field, null, null, cost);
    }

    private Term(
            FieldTask task, FieldKey field, @Nullable Term parent, @Nullable ValueOperation operation, double cost) {
        this.task = task;
        this.field = field;
        this.parent = parent;
        this.operation = operation;
        this.cost = cost;
        values = new String[task.rows().size()];
    }

    Term then(ValueOperation next, double nextCost) {
        return new Term(task, field, this, next, cost + nextCost);
    }

    public FieldKey field() {
        return field;
    }

    public double cost() {
        return cost;
    }

    @Nullable
    ValueOperation lastOperation() {
        return operation;
    }

    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** The chain, with a cut at the start and a cut at the end as one operation. */
    public List<ValueOperation> operations() {
        if (parent == null || operation == null) {
            return List.of();
        }
        List<ValueOperation> chain = new ArrayList<>(parent.operations());
        if (parent.operation instanceof TextParts.Between(String after, String before)
                && after != null
                && before == null
                && operation instanceof TextParts.Split(String separator, int part, Integer through)
                && separator != null
                && separator.equals(separator.strip())
                && part == 1
                && through == null) {
            chain.set(chain.size() - 1, new TextParts.Between(after, separator));
        } else {
            chain.add(operation);
        }
        return chain;
    }

    /** Equal for terms that round a number or a time in the same way, and null for one that does not round. */
    public @Nullable Object rounding() {
        if (operation instanceof RewriteTime time && time.round() != null) {
            return Arrays.asList(time.round(), time.direction());
        }
        return operation instanceof Arithmetic.Round ? operation : parent == null ? null : parent.rounding();
    }

    /** Null where an operation fails. */
    @Nullable
    public String value(int row) {
        if ((computedRows & (1L << row)) == 0) {
            computedRows |= 1L << row;
            String input = parent == null ? FieldTask.text(field, task.rows().get(row)) : parent.value(row);
            if (input != null) {
                task.budget().spendOn(input);
                values[row] = operation == null ? input : operation.apply(input);
            }
        }
        return values[row];
    }

    /** The value, or empty text where an operation fails. */
    public String text(int row) {
        return Objects.requireNonNullElse(value(row), "");
    }

    public List<@Nullable String> values() {
        for (int row = 0; row < values.length; row++) {
            value(row);
        }
        return Arrays.asList(values);
    }

    boolean isComputed() {
        return Long.bitCount(computedRows) == values.length;
    }

    /** The value in any record. */
    @Nullable
    public String evaluate(JsonNode record) {
        String input = parent == null ? Fields.text(field, record) : parent.evaluate(record);
        return input == null || operation == null ? input : operation.apply(input);
    }
}
