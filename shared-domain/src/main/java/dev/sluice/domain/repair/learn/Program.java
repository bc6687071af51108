package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.piece.Term;
import dev.sluice.domain.repair.learn.task.FieldTask;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One way to get a field's new value from a record. */
sealed interface Program {
    /** The new value as text, or null if the program fails. {@code values} gives the value of each term. */
    @Nullable
    String run(JsonNode old, Function<Term, @Nullable String> values);

    default List<FieldKey> fields() {
        return List.of();
    }

    static String text(JsonNode value) {
        return value.isMissingNode() ? "" : Values.plainText(value);
    }

    /** Leaves the field as it is. */
    record Keep() implements Program {
        @Override
        public String run(JsonNode old, Function<Term, @Nullable String> values) {
            return text(old);
        }
    }

    /** A missing node removes the field. */
    record Constant(JsonNode value) implements Program {
        @Override
        public String run(JsonNode old, Function<Term, @Nullable String> values) {
            return text(value);
        }
    }

    /**
     * An expression on fields that hold numbers, and the operations that follow it.
     *
     * @param type what the result must be made, or null if the expression gives that already
     * @param calculation does what the expression does, as compiling one is too slow for a search
     */
    record Formula(
            String expression,
            List<Term> inputs,
            List<ValueOperation> ending,
            @Nullable FieldType type,
            Function<List<BigDecimal>, @Nullable String> calculation)
            implements Program {
        @Override
        public @Nullable String run(JsonNode old, Function<Term, @Nullable String> values) {
            List<BigDecimal> numbers = inputs.stream()
                    .map(values)
                    .filter(Objects::nonNull)
                    .map(NumberOperation::parse)
                    .filter(Objects::nonNull)
                    .toList();
            String result = numbers.size() < inputs.size() ? null : calculation.apply(numbers);
            for (ValueOperation operation : ending) {
                result = result == null ? null : operation.apply(result);
            }
            return result;
        }

        @Override
        public List<FieldKey> fields() {
            return inputs.stream().map(Term::field).toList();
        }
    }

    /**
     * The time from one term to another, with literal text around it.
     *
     * @param ends the two terms as {@code time_between} reads them
     */
    record Interval(Concatenation ends, List<ValueOperation> operations, String before, String after, FieldType type)
            implements Program {

        @Override
        public @Nullable String run(JsonNode old, Function<Term, @Nullable String> values) {
            String result = ends.run(old, values);
            for (ValueOperation operation : operations) {
                result = result == null ? null : operation.apply(result);
            }
            return result == null ? null : before + result + after;
        }

        @Override
        public List<FieldKey> fields() {
            return ends.fields();
        }
    }

    /** Terms with literal text before, between and after them, read as a type. */
    record Concatenation(List<String> literals, List<Term> terms, FieldType type) implements Program {
        @Override
        public @Nullable String run(JsonNode old, Function<Term, @Nullable String> values) {
            var text = new StringBuilder(literals.getFirst());
            for (int i = 0; i < terms.size(); i++) {
                String value = values.apply(terms.get(i));
                if (value == null) {
                    return null;
                }
                text.append(value).append(literals.get(i + 1));
            }
            return type.isNumber() ? FieldTask.plainNumber(text.toString()) : text.toString();
        }

        @Override
        public List<FieldKey> fields() {
            return terms.stream().map(Term::field).toList();
        }

        boolean isOneTerm() {
            return terms.size() == 1 && String.join("", literals).isEmpty();
        }
    }
}
