package dev.sluice.domain.target;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Describes one setting of a connector, a source or a target well enough to build its form.
 *
 * @param help an example or a default, short enough for an empty field
 * @param choices for {@link Input#CHOICE}; the first is the default
 * @param isLocation whether it decides where the connector leads, so that stored secrets must not follow a change of it
 */
public record Setting(
        String name,
        String label,
        Input input,
        boolean required,
        String help,
        List<String> choices,
        boolean isLocation) {
    /** What a form asks for. */
    public enum Input {
        TEXT,
        /** Several lines. */
        LONG_TEXT,
        /** Text that is never shown again. */
        SECRET,
        /** Several lines that are never shown again. */
        LONG_SECRET,
        /** An address, which is a secret if it holds a password or a query, or is a web address with a path. */
        ADDRESS,
        /** An object whose values are secrets. */
        HEADERS,
        NUMBER,
        FLAG,
        CHOICE,
        /** A list of keys into the record. */
        KEYS
    }

    public static Setting required(String name, String label, Input input, String help) {
        return new Setting(name, label, input, true, help, List.of(), false);
    }

    public static Setting optional(String name, String label, Input input, String help) {
        return new Setting(name, label, input, false, help, List.of(), false);
    }

    public static Setting choice(String name, String label, String... choices) {
        return new Setting(name, label, Input.CHOICE, false, "", List.of(choices), false);
    }

    Setting withHelp(String text) {
        return new Setting(name, label, input, required, text, choices, isLocation);
    }

    Setting asLocation() {
        return new Setting(name, label, input, required, help, choices, true);
    }

    Optional<String> text(Spec owner) {
        return owner.get(name).optionalText();
    }

    String chosen(Spec owner) {
        return owner.get(name)
                .optional()
                .flatMap(value -> value.choice(name, choices))
                .orElse(choices.getFirst());
    }

    /** The JSON pointers of this setting's secrets in a connector's definition. */
    Stream<String> secrets(JsonNode definition) {
        JsonNode value = definition.path(name);
        if (input == Input.HEADERS) {
            return value.propertyStream().map(header -> "/" + name + "/" + header.getKey());
        }
        boolean secret = input == Input.SECRET
                || input == Input.LONG_SECRET
                || (input == Input.ADDRESS && value.asText().matches("(?is).*[?@].*|https?://[^/]*/.+"));
        return secret && value.isTextual() ? Stream.of("/" + name) : Stream.empty();
    }
}
