package dev.sluice.domain.model.value;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import org.jspecify.annotations.Nullable;

/** A function from one value's text to another's. Each is an immutable record whose components are its step's parameters. */
public interface ValueOperation {
    /** An operation may not grow a value beyond this many characters. */
    int MAX_LENGTH = 1_000_000;

    /** The name of the step that runs the operation. */
    String step();

    /** Null if the operation cannot be done on this text, which is never empty. */
    @Nullable
    String change(String text);

    /** Why {@link #change} gave null, as in "is not a number". */
    default String complaint() {
        return "would grow past a million characters";
    }

    /** Whether the result is the text of a number. */
    default boolean givesNumber() {
        return false;
    }

    /** Empty text stays empty, as a blank cell holds no value. */
    default @Nullable String apply(String text) {
        return text.isEmpty() ? text : change(text);
    }

    default ObjectNode parameters() {
        var parameters = (ObjectNode) Json.tree(this);
        parameters.properties().removeIf(parameter -> parameter.getValue().isNull());
        return parameters;
    }
}
