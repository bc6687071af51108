package dev.sluice.runtime.platform.settings;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.runtime.platform.SetupException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Looks up each setting in the environment, then in the file, and else uses its default. The names that it is asked for
 * are the known ones. It collects errors, so that one start reports them all. A message never repeats a value, which
 * may be a secret.
 */
final class SettingValues {
    private static final String PREFIX = "SLUICE_";
    private static final int MAX_PORT = 65_535;
    private static final int MAX_TYPOS = 2;

    private final Map<String, SettingsFile.Entry> file;
    private final Map<String, String> environment;
    private final Set<String> known = new LinkedHashSet<>();
    private final Set<String> errors = new LinkedHashSet<>();

    private record Given(String text, List<String> items, String source) {}

    SettingValues(Map<String, SettingsFile.Entry> file, Map<String, String> environment) {
        this.file = file;
        this.environment = new TreeMap<>(environment);
    }

    /** {@code cache.ttlSeconds} is overridden by {@code SLUICE_CACHE_TTL_SECONDS}. */
    static String variable(String name) {
        return PREFIX + name.replaceAll("([A-Z])", "_$1").replace('.', '_').toUpperCase(Locale.ROOT);
    }

    @Nullable
    String text(String name, SettingFormat format) {
        Given given = given(name);
        if (given != null && !format.matches(given.text())) {
            errors.add(given.source() + " must be " + format.description() + ".");
        }
        return given == null ? null : given.text();
    }

    String text(String name, SettingFormat format, String fallback) {
        return Objects.requireNonNullElse(text(name, format), fallback);
    }

    boolean flag(String name, boolean fallback) {
        Given given = given(name);
        if (given == null) {
            return fallback;
        }
        if (!given.text().strip().matches("(?i)true|false|yes|no|on|off")) {
            errors.add(given.source() + " must be true or false.");
        }
        return given.text().strip().matches("(?i)true|yes|on");
    }

    /** A YAML list, or text with commas between its items. Empty if the setting is not given. */
    List<String> list(String name, Predicate<String> fits, String description) {
        Given given = given(name);
        if (given == null) {
            return List.of();
        }
        List<String> items = (given.items().isEmpty()
                        ? Arrays.stream(given.text().split(",", -1))
                        : given.items().stream())
                .map(String::strip)
                .distinct()
                .toList();
        if (!items.stream().allMatch(fits)) {
            errors.add(given.source() + " must list " + description + ".");
        }
        return items;
    }

    int port(String name, int fallback) {
        return number(name, 0, MAX_PORT, fallback);
    }

    int number(String name, int min, int fallback) {
        return number(name, min, Integer.MAX_VALUE, fallback);
    }

    int number(String name, int min, int max, int fallback) {
        Given given = given(name);
        if (given == null) {
            return fallback;
        }
        String digits = given.text().strip();
        long value = digits.matches("[0-9]{1,10}") ? Long.parseLong(digits) : -1;
        if (value < min || value > max) {
            errors.add(given.source() + " must be a whole number from " + min + " to " + max + ".");
            return fallback;
        }
        return (int) value;
    }

    /** Refuses {@code name} if it is given without the {@code others}. */
    void needs(String name, String... others) {
        Given given = given(name);
        for (String other : others) {
            if (given != null && given(other) == null) {
                errors.add(given.source() + " needs " + other + " too. Set that, or remove it.");
            }
        }
    }

    /** Refuses {@code name} if it is given. The message is its name, followed by {@code reason}. */
    void refuse(String name, String reason) {
        Given given = given(name);
        if (given != null) {
            errors.add(given.source() + " " + reason);
        }
    }

    /** The settings that have been asked for. */
    Set<String> names() {
        return Set.copyOf(known);
    }

    void finish() {
        file.forEach((name, entry) -> {
            if (!known.contains(name)) {
                refuseUnknown(name, entry);
            }
        });
        // Other variables may be the user's own, for bundles. One that nearly names a setting is a typo.
        for (String variable : environment.keySet()) {
            if (variable.startsWith(PREFIX) && known.stream().noneMatch(name -> overrides(variable, name))) {
                nearest(variable, known.stream().map(SettingValues::variable).toList())
                        .ifPresent(meant -> errors.add(variable + " is not a setting. Did you mean " + meant + "?"));
            }
        }
        if (!errors.isEmpty()) {
            throw new SetupException(String.join("\n", errors));
        }
    }

    private void refuseUnknown(String name, SettingsFile.Entry entry) {
        String source = name + " in " + entry.file();
        List<String> inside =
                known.stream().filter(other -> other.startsWith(name + ".")).toList();
        if (inside.isEmpty()) {
            String section = name.substring(0, name.indexOf('.') + 1);
            List<String> beside = known.stream()
                    .filter(other -> !section.isEmpty() && other.startsWith(section))
                    .toList();
            errors.add(source + " is not a setting. "
                    + nearest(name, known)
                            .map(meant -> "Did you mean " + meant + "?")
                            .orElse("Remove it, or use one of: "
                                    + String.join(", ", beside.isEmpty() ? sections() : beside) + "."));
        } else if (!entry.value().isNull() && !entry.value().isObject()) {
            errors.add(source + " is a section and takes no value. It holds: " + String.join(", ", inside) + ".");
        }
    }

    /** The name that was probably meant. */
    private static Optional<String> nearest(String typed, Collection<String> names) {
        ToIntFunction<String> edits =
                name -> LevenshteinDistance.getDefaultInstance().apply(typed, name);
        return names.stream()
                .filter(name -> edits.applyAsInt(name) <= MAX_TYPOS)
                .min(Comparator.comparingInt(edits));
    }

    private List<String> sections() {
        return known.stream()
                .map(name -> name.replaceFirst("\\..*", ""))
                .distinct()
                .toList();
    }

    private @Nullable Given given(String name) {
        known.add(name);
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (overrides(variable.getKey(), name) && !variable.getValue().isEmpty()) {
                return new Given(variable.getValue(), List.of(), variable.getKey());
            }
        }
        SettingsFile.Entry entry = file.get(name);
        return entry == null || entry.value().isNull()
                ? null
                : new Given(
                        entry.value().asText(),
                        entry.value().valueStream().map(JsonNode::asText).toList(),
                        name + " in " + entry.file());
    }

    /** Ignores underscores, as people differ on where they go in a name like SLUICE_OBJECT_STORE_ACCESS_KEY. */
    private static boolean overrides(String variable, String name) {
        return variable.startsWith(PREFIX)
                && variable.replace("_", "").equals(variable(name).replace("_", ""));
    }
}
