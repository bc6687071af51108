package dev.sluice.desktop.feature.failures.common;

import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.raw.RawKeys;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How the screen names failures and their parts. */
public final class FailureLabels {
    private static final int ID_TAIL = 8;

    private FailureLabels() {}

    /** A row's file and line, such as march.csv:1042. For an event, the end of its id, where ids differ most. */
    public static String source(Failure failure) {
        String file = failure.entry() == null ? failure.name() : failure.entry();
        if (file == null) {
            return "Event " + shortId(failure.messageId());
        }
        return Formats.shortName(fileName(file)) + (failure.line() == null ? "" : ":" + failure.line());
    }

    public static String shortId(String id) {
        return id.length() <= ID_TAIL + 1 ? id : "…" + id.substring(id.length() - ID_TAIL);
    }

    /** The last part of the key of an object or a directory. */
    public static String fileName(String key) {
        return RawKeys.fileName(key.endsWith("/") ? key.substring(0, key.length() - 1) : key);
    }

    public static Badge badge(FailureStatus status) {
        return switch (status) {
            case OPEN -> new Badge(Tone.DANGER, Feather.ALERT_CIRCLE, "Open");
            case REPLAYING -> new Badge(Tone.INFO, Feather.REPEAT, "Replaying");
            case RESOLVED -> new Badge(Tone.SUCCESS, "Resolved");
            case ARCHIVED -> new Badge(Tone.NEUTRAL, Feather.ARCHIVE, "Archived");
        };
    }

    /** From 0 to 1; negative while there is no progress yet. */
    public static double fraction(@Nullable Progress progress) {
        if (progress == null) {
            return -1;
        }
        return progress.total() == 0 ? 0 : (double) progress.examined() / progress.total();
    }

    /** For example: 12,000 of 1,000,000 */
    public static String examinedOfTotal(Progress progress) {
        return Formats.count(progress.examined()) + " of " + Formats.count(progress.total());
    }
}
