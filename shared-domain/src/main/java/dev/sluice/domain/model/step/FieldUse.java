package dev.sluice.domain.model.step;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One thing that a step does with a field. It tells which columns a file must have, without running the step. */
public sealed interface FieldUse {
    /** The key that can be in the record afterwards although it was not before. */
    default Optional<FieldKey> addedKey() {
        return switch (this) {
            case Sets(FieldKey key) -> Optional.of(key);
            case Fills(FieldKey key) -> Optional.of(key);
            case Moves moves -> Optional.of(moves.to());
            default -> Optional.empty();
        };
    }

    /** What is certain of this use if the step has a condition. */
    default List<FieldUse> underCondition() {
        return switch (this) {
            case Sets(FieldKey key) -> List.of(new Fills(key));
            case Moves moves -> List.of(new Moves(moves.from(), moves.to(), false));
            case Removes _, Keeps _ -> List.of();
            case Types types when !types.type().isTemporal() -> List.of();
            default -> List.of(this);
        };
    }

    static List<FieldUse> reading(List<FieldKey> keys, FieldUse... then) {
        return Stream.<FieldUse>concat(keys.stream().map(Reads::new), Stream.of(then))
                .toList();
    }

    record Reads(FieldKey key) implements FieldUse {}

    /** Reads fields that are known only when the step runs. */
    record ReadsAny() implements FieldUse {}

    /** Reads a value that must not reach a target as it is. */
    record Masks(FieldKey key) implements FieldUse {}

    /** Replaces a value with one that is made from it. */
    record Changes(FieldKey key) implements FieldUse {}

    /** Writes the field in every record. */
    record Sets(FieldKey key) implements FieldUse {}

    /** Writes the field in some records, and leaves it in the others. */
    record Fills(FieldKey key) implements FieldUse {}

    /** Leaves a value of this type in the field. */
    record Types(FieldKey key, FieldType type) implements FieldUse {}

    record Moves(FieldKey from, FieldKey to, boolean always) implements FieldUse {}

    record Removes(FieldKey key) implements FieldUse {}

    /** Removes every other field. */
    record Keeps(List<FieldKey> keys) implements FieldUse {}
}
