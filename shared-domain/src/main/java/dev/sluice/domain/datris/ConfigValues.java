package dev.sluice.domain.datris;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads a Datris configuration, in which null and empty text mean that a setting is not set. */
final class ConfigValues {

    private static final int LONGEST_NAME = 64;

    private ConfigValues() {}

    /** What the reader refuses in the document. */
    static List<Flaw> flaws(JsonNode document, Consumer<Spec> reader) {
        try {
            return Spec.read(document, "The value", spec -> {
                reader.accept(spec);
                return List.of();
            });
        } catch (InvalidSpecException e) {
            return e.flaws();
        }
    }

    /** Whether Sluice's own reader accepts what was made of a setting. If not, the setting is left behind. */
    static boolean accepts(Spec setting, JsonNode converted, Consumer<Spec> reader) {
        List<Flaw> flaws = flaws(converted, reader);
        flaws.forEach(flaw -> setting.refuse("Sluice cannot take this as it is: " + flaw.message()));
        return flaws.isEmpty();
    }

    /** Leaves every other key behind. It never shows a value, which could be a secret. */
    static Spec known(Spec object, String... keys) {
        object.entries().forEach((key, value) -> {
            if (value.isPresent() && !List.of(keys).contains(key)) {
                value.refuse(
                        "Sluice does not know this setting. Find out what it does in Datris, and add the like by hand if you need it.");
            }
        });
        return object;
    }

    /** Leaves the setting behind, unless it is off or empty. */
    static void leave(Spec setting, String message) {
        if (isSet(setting)) {
            setting.refuse(message);
        }
    }

    static boolean isSet(Spec setting) {
        JsonNode value = setting.node();
        return value.isArray()
                ? !value.isEmpty()
                : setting.isPresent()
                        && (value.isObject() || !List.of("", "false").contains(value.asText()));
    }

    static Optional<String> text(Spec setting) {
        return setting.optional()
                .filter(given -> !"".equals(given.node().textValue()))
                .map(Spec::text)
                .filter(text -> !text.isEmpty());
    }

    static List<String> texts(Spec list) {
        return list.items().stream().flatMap(item -> text(item).stream()).toList();
    }

    static int count(Spec setting) {
        return setting.isPresent() ? setting.wholeNumber(0, Integer.MAX_VALUE) : 0;
    }

    static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** The name, cut to the length of a code, and numbered until {@code isFree} accepts it. */
    static String freeName(String wanted, Predicate<String> isFree) {
        for (int number = 1; ; number++) {
            String suffix = number == 1 ? "" : "-" + number;
            String name = wanted.substring(0, Math.min(wanted.length(), LONGEST_NAME - suffix.length())) + suffix;
            if (isFree.test(name)) {
                return name;
            }
        }
    }

    static ObjectNode step(String function, Map<String, ?> parameters) {
        return Json.object().put(Steps.FUNCTION, function).set(Steps.PARAMETERS, Json.tree(new TreeMap<>(parameters)));
    }
}
