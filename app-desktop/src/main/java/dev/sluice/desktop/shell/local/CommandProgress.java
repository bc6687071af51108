package dev.sluice.desktop.shell.local;

import dev.sluice.domain.home.ConsoleLaunch;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The progress of a command that the console has started.
 *
 * @param steps the last is under way, or is the one that failed
 * @param detail the latest message about the last step
 */
public record CommandProgress(
        List<String> steps,
        String detail,
        boolean running,
        @Nullable String failure) {
    static final CommandProgress NONE = new CommandProgress(List.of(), "", false, null);

    private static final Pattern PERCENT = Pattern.compile("\\b(\\d{1,3}) ?%");

    static CommandProgress started(String firstStep) {
        return new CommandProgress(List.of(firstStep), "", true, null);
    }

    /** An indented line belongs to the step before it. */
    CommandProgress after(ConsoleLaunch.TaskUpdate update) {
        String text = update.text();
        return switch (update.kind()) {
            case DONE -> new CommandProgress(steps, "", false, null);
            case FAILED -> new CommandProgress(steps, "", false, text);
            case PROGRESS ->
                text.startsWith(" ")
                        ? new CommandProgress(steps, text.strip(), true, null)
                        : new CommandProgress(
                                Stream.concat(steps.stream(), Stream.of(text)).toList(), "", true, null);
        };
    }

    /** From 0 to 1, if the detail holds a percentage. */
    Optional<Double> fraction() {
        return PERCENT.matcher(detail).results().findFirst().map(found -> Integer.parseInt(found.group(1)) / 100.0);
    }
}
