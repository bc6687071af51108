package dev.sluice.runtime.ops.backup;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.HomeLock;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies a snapshot of a home into a file. The file gets its name only when it is complete and on disk. */
public record Backup(Home home, Settings settings, Consumer<String> notices, CopyProgress progress) {

    /** Unless {@code mayPause}, a home whose runtime runs is refused. */
    public BackupManifest writeTo(Path file, boolean mayPause) throws IOException, InterruptedException {
        if (HomeFormat.check(home) == 0) {
            throw new SetupException("Sluice has not run in " + home.root()
                    + ", so there is nothing to back up. Set SLUICE_HOME to the home that you mean.");
        }
        Path folder = folderOf(file);
        Path partial = Files.createTempFile(folder, ".sluice-backup-", ".partial");
        partial.toFile().deleteOnExit();
        try {
            BackupManifest manifest =
                    PidFile.read(home).isPresent() ? whileRunning(partial, mayPause) : whileStopped(partial);
            PrivateFiles.force(partial);
            Files.move(partial, file);
            PrivateFiles.force(folder);
            return manifest;
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private Path folderOf(Path file) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new SetupException(file + " exists already, and a backup replaces nothing. Name a new file.");
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new SetupException(folder + " is not a folder that you may write to. Name a file in one.");
        }
        if (folder.toRealPath().startsWith(home.root().toRealPath())) {
            throw new SetupException(file + " lies in the home that it would hold. Name a file outside it.");
        }
        return folder;
    }

    private BackupManifest whileStopped(Path partial) throws IOException {
        try (var _ = HomeLock.tryAcquire(home)
                .orElseThrow(() -> new SetupException(
                        "Another sluice command is at work in " + home.root() + ". Try again when it has ended."))) {
            OrphanedServices.end(home, notices);
            return copy(new BackupContents(home, false), partial);
        }
    }

    private BackupManifest whileRunning(Path partial, boolean mayPause) throws IOException, InterruptedException {
        if (!mayPause) {
            throw new SetupException("Sluice is running in " + home.root() + ". Stop it first with `sluice stop`, or"
                    + " add --pause, which holds its services still while they are copied.");
        }
        if (PidFile.read(home).map(PidFile::url).isEmpty()) {
            throw new SetupException("Sluice is starting or stopping. Try again in a moment.");
        }
        List<Long> services = OrphanedServices.in(home).stream()
                .map(service -> Objects.requireNonNull(service.pid()))
                .toList();
        if (services.isEmpty()) {
            return copy(new BackupContents(home, true), partial);
        }
        notices.accept("Sluice takes no events or files until the copy is made.");
        try (var _ = new PausedProcesses(services)) {
            return copy(new BackupContents(home, true), partial);
        }
    }

    private BackupManifest copy(BackupContents contents, Path partial) throws IOException {
        BackupContents.Scan before = contents.scan();
        var manifest = new BackupManifest(
                BackupManifest.FORMAT, HomeFormat.check(home), Instant.now(), before.bytes(), absent());
        try (var out = Files.newOutputStream(partial);
                var archive = new BackupWriter(out, manifest, bytes -> progress.copied(bytes, before.bytes()))) {
            contents.walk(archive::add);
            if (contents.scan().fingerprint() != before.fingerprint()) {
                throw new SetupException("Files in " + home.root() + " changed while they were copied, so no backup"
                        + " was made. Try again, or stop Sluice first.");
            }
            archive.finish();
        }
        return manifest;
    }

    /**
     * The services whose data is not in the home. A missing folder means one that was named outside its settings file.
     */
    private List<String> absent() {
        return Stream.of(Program.values())
                .filter(program ->
                        Files.notExists(home.data().resolve(program.service())) || program.isExternal(settings))
                .map(program -> program == Program.MINIO ? "the object store" : program.title())
                .toList();
    }
}
