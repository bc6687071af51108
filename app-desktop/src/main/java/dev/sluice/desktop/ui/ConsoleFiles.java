package dev.sluice.desktop.ui;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** The files that the console keeps for itself. */
public final class ConsoleFiles {
    private ConsoleFiles() {}

    /** Replaces the file atomically and syncs it to the disk. Only its owner can read it, from the first byte on. */
    public static void write(Path file, String text) throws IOException {
        Path folder = Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Path temporary = Files.createTempFile(folder, ".", ".tmp");
        try {
            // A stream, unlike a channel, is not closed by the interrupt that closing the window sends.
            try (var out = new FileOutputStream(temporary.toFile())) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
                out.getFD().sync();
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
