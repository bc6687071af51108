package dev.sluice.domain.schedule;

import dev.sluice.domain.model.spec.Spec;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time as people write it in a definition: {@code 30s}, {@code 10m} or {@code 2h}. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6})([smh])");

    private Durations() {}

    /** {@code name} is the setting's. */
    public static Duration parse(Spec owner, String name, Duration least, Duration fallback) {
        Spec spec = owner.get(name);
        if (!spec.isPresent()) {
            return fallback;
        }
        Matcher parts = FORM.matcher(spec.node().asText());
        Duration length = parts.matches() ? Duration.parse("PT" + parts.group()) : null;
        if (length == null || length.compareTo(least) < 0) {
            spec.refuse(
                    name + " must be a number with s, m or h, such as 30s or 10m, from " + least.toSeconds() + "s.");
            return fallback;
        }
        return length;
    }
}
