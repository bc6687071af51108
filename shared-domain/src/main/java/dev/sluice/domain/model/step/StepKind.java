package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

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

    /** Whether {@code keys} may stand in place of {@code key}, to change each of several fields where it is. */
    public boolean takesSeveralFields() {
        return parameters.stream().anyMatch(parameter -> parameter.name().equals(Parameter.KEY.name()))
                && parameters.stream()
                        .noneMatch(parameter -> parameter.input() == Input.KEY
                                && parameter.required()
                                && !parameter.equals(Parameter.KEY));
    }

    /** This kind, or its form for several fields if the parameters have {@code keys}. */
    public StepKind as(JsonNode given) {
        if (!given.has(Parameter.KEYS.name()) || !takesSeveralFields()) {
            return this;
        }
        Stream<Parameter> others = parameters.stream()
                .filter(parameter -> parameter.input() != Input.KEY && parameter.input() != Input.KEYS);
        return new StepKind(
                name,
                label,
                Stream.concat(Stream.of(Parameter.KEYS), others).toList(),
                spec -> EachField.parse(spec, reader));
    }

    /** One entry of {@code transformation_params}. */
    public record Parameter(String name, String label, Input input, boolean required, List<String> choices) {
        /** The field that a step works on. */
        static final Parameter KEY = new Parameter("key", "Field", Input.KEY, true);

        static final Parameter KEYS = new Parameter("keys", "Fields", Input.KEYS, true);

        public Parameter(String name, String label, Input input, boolean required) {
            this(name, label, input, required, List.of());
        }

        static Parameter choice(String name, String label, Class<? extends LowerCaseCode> type, boolean required) {
            return new Parameter(name, label, Input.CHOICE, required, LowerCaseCode.codes(type));
        }
    }

    /** What a form asks for. */
    public enum Input {
        /** A key into the record. */
        KEY,
        /** A list of keys. */
        KEYS,
        /** The name of one of the project's reference tables. */
        TABLE,
        /** A column of the step's table. */
        COLUMN,
        NUMBER,
        /** Any JSON value. */
        VALUE,
        /** One of the parameter's choices. */
        CHOICE,
        /** The text of an expression. */
        EXPRESSION,
        /** Text with places for fields, as {@link Join} reads it. */
        TEMPLATE,
        TEXT
    }
}
