package dev.sluice.runtime.failure.log;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of logs in the bucket: {@code <org>/<project>/<pipeline>/<message>/<activity>-<timestamp>.json}. */
public final class LogKeys {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern ENDING = Pattern.compile("(?:-([0-9]{20}))?\\.json$");
    private static final Pattern PLAIN_FOLDER = Pattern.compile("(?!\\.+$)[^/\\\\\\p{Cntrl}]{1,200}");

    private LogKeys() {}

    public static String of(PipelineFailureScope scope, String messageId, String activity, Instant at) {
        // A message id from another system's log may be text that no store takes as a folder.
        String folder = PLAIN_FOLDER.matcher(messageId).matches() ? messageId : ShortIds.of(messageId);
        return scope.folder() + "/" + folder + "/" + activity + "-" + STAMP.format(at) + ".json";
    }

    public static String withTime(String key, Instant at) {
        return ENDING.matcher(key).replaceFirst("-" + STAMP.format(at) + ".json");
    }

    public static String activity(String key) {
        return ENDING.matcher(key.substring(key.lastIndexOf('/') + 1)).replaceFirst("");
    }

    static String folder(String key) {
        return key.substring(0, key.lastIndexOf('/') + 1);
    }

    public static Optional<Instant> time(String key) {
        Matcher ending = ENDING.matcher(key);
        if (!ending.find() || ending.group(1) == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(STAMP.parse(ending.group(1), Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
