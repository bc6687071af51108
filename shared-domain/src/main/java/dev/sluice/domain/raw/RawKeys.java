package dev.sluice.domain.raw;

import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** The folders in an object's key. */
public final class RawKeys {
    private static final int MAX_KEY_BYTES = 1024;
    private static final int MAX_SEGMENT_BYTES = 255;

    private RawKeys() {}

    public static String fileName(String key) {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    /** An object's file name, or a directory's own name with its slash. */
    public static String lastPart(String key) {
        return key.substring(key.lastIndexOf('/', key.length() - 2) + 1);
    }

    /** The key's folder with its last slash; empty at the top of the bucket. */
    public static String folder(String key) {
        return key.substring(0, key.lastIndexOf('/') + 1);
    }

    public static String folderOf(ProjectRef project) {
        return project + "/";
    }

    /** The project whose folder the key lies in, in any letter case, if there is such a project. */
    public static Optional<ProjectRef> possibleProject(String key) {
        String[] parts = key.toLowerCase(Locale.ROOT).split("/", 3);
        return parts.length == 3 && Codes.isTenantCode(parts[0]) && Codes.isTenantCode(parts[1])
                ? Optional.of(new ProjectRef(parts[0], parts[1]))
                : Optional.empty();
    }

    /** Why the key is not valid, as part of a sentence, if it is not. */
    public static Optional<String> whyInvalid(String key) {
        if (key.getBytes(StandardCharsets.UTF_8).length > MAX_KEY_BYTES) {
            return Optional.of("it is longer than " + MAX_KEY_BYTES + " bytes");
        }
        if (key.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("it holds a control character");
        }
        if (!Values.isValidUnicode(key)) {
            return Optional.of("it holds half of a character");
        }
        // MinIO takes a backslash for a separator too when it looks for dots.
        for (String segment : key.split("[/\\\\]", -1)) {
            if (segment.isEmpty()
                    || segment.strip().equals(".")
                    || segment.strip().equals("..")) {
                return Optional.of("it has an empty part, or one that is only dots");
            }
            if (segment.getBytes(StandardCharsets.UTF_8).length > MAX_SEGMENT_BYTES) {
                return Optional.of("one of its parts is longer than " + MAX_SEGMENT_BYTES + " bytes");
            }
        }
        return Optional.empty();
    }
}
