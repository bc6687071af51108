package dev.sluice.runtime.platform.home;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Files and folders that only their owner can read, from the moment they exist. */
public final class PrivateFiles {
    private PrivateFiles() {}

    public static Path folder(Path folder) {
        try {
            return Files.isDirectory(folder)
                    ? folder
                    : Files.createDirectories(
                            folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Replaces the file atomically: a reader, or a start after a power cut, finds the old text or the new. */
    public static void write(Path file, String text) {
        Path folder = folder(Objects.requireNonNull(file.getParent()));
        try {
            Path temporary = Files.createTempFile(folder, ".", ".draft");
            try {
                Files.writeString(temporary, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
            force(folder);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    /** Returns when a file's content, or a folder's list of names, is on disk. */
    public static void force(Path path) {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    /** Empty if there is no such file. */
    public static Optional<String> read(Path file) {
        try {
            return Files.notExists(file) ? Optional.empty() : Optional.of(Files.readString(file));
        } catch (IOException e) {
            throw new SetupException(file + " cannot be read. Check its permissions, or run as its owner.", e);
        }
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    /** Deletes a folder with all that it holds. Links are removed and not followed. */
    public static void deleteFolder(Path folder) {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).forEach(PrivateFiles::delete);
            } catch (IOException e) {
                throw unwritable(folder, e);
            }
        }
    }

    public static SetupException unwritable(Path path, IOException cause) {
        return new SetupException(
                path + " cannot be written. Check that its folder is yours and that the disk has room.", cause);
    }
}
