package dev.sluice.runtime.ops.backup;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.HomeLock;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.home.RestoreNotice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a new home from a backup. It is unpacked in a folder inside the home, which may be a disk of its own, and no
 * runtime starts there until that folder is gone.
 */
public final class Restore {
    private static final Set<String> IGNORED_WHEN_EMPTY = Set.of("run", "lost+found", HomeFormat.RESTORING);
    private static final long MB = 1 << 20;

    private final Home home;
    private final Path staging;
    private final CopyProgress progress;

    public Restore(Home home, CopyProgress progress) {
        this.home = home;
        this.staging = home.root().resolve(HomeFormat.RESTORING);
        this.progress = progress;
    }

    public BackupManifest from(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            var archive = new BackupReader(file, in);
            requireEmpty();
            try (var _ = HomeLock.tryAcquire(home).orElseThrow(this::notEmpty)) {
                requireEmpty();
                unpack(archive);
                RestoreNotice.write(staging, archive.manifest().createdAt());
                moveIn();
            }
            return archive.manifest();
        }
    }

    private void unpack(BackupReader archive) throws IOException {
        long needed = archive.manifest().bytes();
        PrivateFiles.deleteFolder(staging);
        long free = Files.getFileStore(home.root()).getUsableSpace();
        if (free < needed) {
            throw new SetupException("The backup needs " + needed / MB + " MB, and the disk of " + home.root() + " has "
                    + free / MB + " MB free. Make room, or set SLUICE_HOME to a folder on another disk.");
        }
        try {
            archive.unpackTo(PrivateFiles.folder(staging), bytes -> progress.copied(bytes, needed));
            try (Stream<Path> all = Files.walk(staging)) {
                all.parallel().forEach(PrivateFiles::force);
            }
        } catch (IOException | RuntimeException e) {
            PrivateFiles.deleteFolder(staging);
            throw e;
        }
    }

    private void moveIn() throws IOException {
        for (Path part : list(staging)) {
            Files.move(part, home.root().resolve(staging.relativize(part)));
        }
        PrivateFiles.force(home.root());
        Files.delete(staging);
        PrivateFiles.force(home.root());
    }

    private void requireEmpty() throws IOException {
        if (Files.exists(home.root())
                && (!Files.isDirectory(home.root())
                        || !list(home.root()).stream()
                                .allMatch(path -> IGNORED_WHEN_EMPTY.contains(String.valueOf(path.getFileName()))))) {
            throw notEmpty();
        }
    }

    private SetupException notEmpty() {
        return new SetupException(home.root() + " is not an empty folder, and a restore replaces nothing."
                + " Set SLUICE_HOME to a new folder, or move this one away first.");
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.toList();
        }
    }
}
