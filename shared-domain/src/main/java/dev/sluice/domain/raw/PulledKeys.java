package dev.sluice.domain.raw;

import dev.sluice.domain.model.name.PipelineRef;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.regex.Pattern;

/** The keys of the objects that sources fetch: {@code ORG/PROJECT/pulled/PIPELINE/SOURCE/TIME-RANDOM/NAME}. */
public final class PulledKeys {
    private static final Pattern KEY =
            Pattern.compile("[^/]+/[^/]+/pulled/[^/]+/[^/]+/\\d{8}-\\d{6}-\\p{XDigit}{8}/.+");
    private static final Pattern UNSAFE = Pattern.compile("[\\\\:*?\"<>|\\p{Cc}\\p{Cs}]");
    private static final Pattern STARTS_RUN = Pattern.compile("(?iu)\\.(?=pipeline\\.|metadata\\.json$)");
    private static final int MAX_NAME_BYTES = 255;

    private PulledKeys() {}

    /** With its last slash. */
    public static String newDirectory(PipelineRef pipeline, String sourceId, Instant now) {
        return RawKeys.folderOf(pipeline.project()) + "pulled/" + pipeline.code() + "/" + sourceId + "/"
                + RawNameConvention.uniqueStamp(now) + "/";
    }

    /** The last part of a file's name, changed as little as makes it valid in a key and keeps it from starting a run. */
    public static String fileName(String name) {
        String safe = STARTS_RUN
                .matcher(UNSAFE.matcher(RawKeys.fileName(name)).replaceAll("_"))
                .replaceAll("_");
        // The end is kept, because it tells the format.
        while (safe.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
            safe = safe.substring(safe.offsetByCodePoints(0, 1));
        }
        return RawKeys.whyInvalid(safe).isEmpty() ? safe : "file";
    }

    public static boolean isPulled(String key) {
        return KEY.matcher(key).matches();
    }
}
