package dev.sluice.domain.format.io;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What a file's name tells. Names are paths with {@code /} or {@code \} between folders, in any letter case. */
public final class FileNames {

    /** The extensions of archives. That of {@code tar.gz} and {@code csv.gz} is {@code gz}. */
    public static final List<String> ARCHIVES = List.of("zip", "jar", "gz", "tar", "tgz");

    private static final Set<String> SYSTEM_FILES = Set.of("__macosx", ".ds_store", "thumbs.db", "desktop.ini");

    private FileNames() {}

    /** Why the file is ignored, if it is hidden or was left by an operating system or a program. */
    public static Optional<String> whyIgnored(String name) {
        for (String part : name.toLowerCase(Locale.ROOT).split("[/\\\\]", -1)) {
            if (SYSTEM_FILES.contains(part) || part.startsWith("._")) {
                return Optional.of("The operating system left this file; it holds no data.");
            }
            if (part.startsWith("~$") || part.startsWith(".~lock.")) {
                return Optional.of("A spreadsheet program left this lock file; it holds no data.");
            }
            if (part.startsWith(".") && !part.equals(".") && !part.equals("..")) {
                return Optional.of("Hidden files and folders are not read.");
            }
        }
        return Optional.empty();
    }

    /** What follows the last dot, in lower case; empty if nothing does. */
    public static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot <= Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\'))
                ? ""
                : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
