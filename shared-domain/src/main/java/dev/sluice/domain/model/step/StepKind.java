package dev.sluice.domain.model.step;

import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.function.Function;

/** Describes a step well enough to build its form, and reads its {@code transformation_params}. */
public record StepKind(String name, String label, List<Parameter> parameters, Function<Spec, Step> reader) {
    private static final String PREFIX = "Transformation.JSON.";

    /** The whole {@code transformation_fn}. The bare name is accepted too. */
    public String function() {
        return PREFIX + name;
    }

    /** Whether a {@code transformation_fn} names this kind. */
    public boolean isCalled(String function) {
        return function.equals(function()) || function.equals(name);
    }

    /** One entry of {@code transformation_params}. */
    public record Parameter(String name, String label, Input input, boolean required) {
        /** The field that a step works on. */
        static final Parameter KEY = new Parameter("key", "Field", Input.KEY, true);
    }

    /** What a form asks for. */
    public enum Input {
        /** A key into the record. */
        KEY,
        /** A list of keys. */
        KEYS,
        /** A whole number. */
        NUMBER,
        /** Any JSON value. */
        VALUE,
        /** One of the schema's types. */
        TYPE,
        TEXT
    }
}
