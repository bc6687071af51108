package dev.sluice.desktop.feature.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.stream.Stream;

/** Turns rows that were copied from a spreadsheet or an editor into a file that can be uploaded like any other. */
final class PastedTextFiles {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS");
    /** Long enough for an upload that was cut off to be resumed. */
    private static final Duration RETENTION = Duration.ofDays(7);

    private PastedTextFiles() {}

    /** Also deletes old files from the folder. */
    static Path save(Path folder, String text) throws IOException {
        try (Stream<Path> earlier = Files.list(Files.createDirectories(folder))) {
            for (Path file : earlier.toList()) {
                if (Files.getLastModifiedTime(file).toInstant().plus(RETENTION).isBefore(Instant.now())) {
                    Files.deleteIfExists(file);
                }
            }
        }
        String name = "pasted-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault())) + "." + extension(text);
        // A temporary file is readable by its owner alone, and the clipboard may hold anything.
        return Files.move(
                Files.writeString(Files.createTempFile(folder, "pasted", ".tmp"), text), folder.resolve(name));
    }

    private static String extension(String text) {
        String first = text.stripLeading().lines().findFirst().orElse("");
        if (first.startsWith("{") || first.startsWith("[")) {
            return "json";
        }
        if (first.startsWith("<")) {
            return "xml";
        }
        return first.contains("\t") ? "tsv" : "csv";
    }
}
