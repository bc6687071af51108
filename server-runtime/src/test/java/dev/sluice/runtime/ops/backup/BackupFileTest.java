package dev.sluice.runtime.ops.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.home.RestoreNotice;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.testkit.Cli;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a home of made-up files, in which no service has to run. */
class BackupFileTest {
    @TempDir
    Path dir;

    private Path home;
    private Path copy;
    private Path file;

    @BeforeEach
    void makeAHome() throws IOException {
        home = dir.resolve("home");
        copy = dir.resolve("another place/copy");
        file = dir.resolve("backup.tar.gz");
        HomeFormat.initialize(new Home(home, dir));
        PrivateFiles.write(home.resolve("secrets/master-key"), "key");
        PrivateFiles.write(home.resolve("data/minio/" + "März & Söhne ".repeat(12) + "/xl.meta"), "an object");
        PrivateFiles.write(home.resolve("data/temporal/empty"), "");
        PrivateFiles.folder(home.resolve("data/minio/empty bucket"));
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        Files.write(PrivateFiles.folder(home.resolve("data/mongodb")).resolve("collection.wt"), noise);
    }

    @Test
    void aRestoreKeepsEveryByteAndMakesPrivateSparseFiles() throws Exception {
        try (var journal =
                new RandomAccessFile(home.resolve("data/mongodb/journal").toFile(), "rw")) {
            journal.seek(9_000_001);
            journal.write("between two holes".getBytes(UTF_8));
            journal.setLength(20_000_000);
        }
        Map<String, String> before = FolderSnapshot.of(home);
        PrivateFiles.write(home.resolve("ports.json"), "{}");
        Path otherDisk = Files.move(home.resolve("data/minio"), dir.resolve("other disk"));
        Files.createSymbolicLink(home.resolve("data/minio"), otherDisk);

        assertThat(backup().err()).doesNotContain("Warning");
        assertThat(run(copy, "restore", file.toString()).exitCode()).isZero();

        PrivateFiles.deleteFolder(copy.resolve("run"));
        List<Instant> notices = new ArrayList<>();
        RestoreNotice.take(new Home(copy, dir), notices::add);
        assertThat(notices).hasSize(1);
        assertThat(FolderSnapshot.of(copy)).isEqualTo(before);
        for (String name : before.keySet()) {
            assertThat(rights(copy.resolve(name))).endsWith("------");
        }
        assertThat(List.of(rights(file), rights(copy))).containsExactly("rw-------", "rwx------");
        Process du = new ProcessBuilder("du", "-sk", copy.toString()).start();
        assertThat(Integer.parseInt(new String(du.getInputStream().readAllBytes(), UTF_8).split("\\s", -1)[0]))
                .isLessThan(2000);
    }

    @Test
    void aBackupThatRelease3MadeIsRestoredByteForByte() throws IOException {
        assertThat(run(copy, "restore", "src/test/resources/backups/release-3.tar.gz")
                        .exitCode())
                .isZero();

        PrivateFiles.deleteFolder(copy.resolve("run"));
        RestoreNotice.take(new Home(copy, dir), _ -> {});
        assertThat(FolderSnapshot.of(copy)).isEqualTo(FolderSnapshot.of(Path.of("src/test/resources/releases/3/home")));
    }

    @Test
    void aBackupThatIsCutShortOrChangedAnywhereRestoresNothing() throws IOException {
        backup();
        byte[] whole = Files.readAllBytes(file);
        var random = new Random(2);
        for (int i = 0; i < 16; i++) {
            assertRefused(Arrays.copyOf(whole, i < 8 ? whole.length - 1 - i : random.nextInt(whole.length)), "damaged");
            byte[] changed = whole.clone();
            // The first ten bytes are gzip's own, and say nothing of the content.
            changed[10 + random.nextInt(whole.length - 20)] ^= (byte) 0xFF;
            assertRefused(changed, "damaged");
        }
        assertRefused("name,price\n".getBytes(UTF_8), "is not a backup");
        assertRefused(repacked(whole, entry -> entry.getName().endsWith("master-key") ? null : entry), "checksum");
        assertRefused(repacked(whole, entry -> entry.getName().equals("sha256") ? null : entry), "checksum");

        Files.write(file, repacked(whole, entry -> entry));
        assertThat(run(copy, "restore", file.toString()).exitCode()).isZero();
    }

    @Test
    void nothingInABackupLeadsOutOfTheHome() throws IOException {
        backup();
        byte[] whole = Files.readAllBytes(file);
        var link = new TarArchiveEntry("home/data/temporal/empty", TarConstants.LF_SYMLINK);
        link.setLinkName(dir.toString());

        for (TarArchiveEntry stray : List.of(
                link,
                new TarArchiveEntry("home/../../../outside"),
                new TarArchiveEntry("home/" + dir + "/outside"),
                new TarArchiveEntry(dir + "/outside", true),
                new TarArchiveEntry("home/run/mongodb.pid"))) {
            assertRefused(
                    repacked(whole, entry -> entry.getName().endsWith("/empty") ? stray : entry), "no file of a home");
        }
        assertThat(dir.resolve("outside")).doesNotExist();
    }

    @Test
    void neitherCommandReplacesAnything() throws IOException {
        backup();
        Map<String, String> before = FolderSnapshot.of(dir);

        assertThat(run(home, "backup", file.toString()).err()).contains("exists already");
        assertThat(run(home, "backup", home.resolve("logs/b.tar.gz").toString()).err())
                .contains("lies in the home");
        assertThat(run(home, "restore", file.toString()).err()).contains("not an empty folder");
        assertThat(run(copy, "backup", dir.resolve("b.tar.gz").toString()).err())
                .contains("nothing to back up");

        assertThat(FolderSnapshot.of(dir)).isEqualTo(before);
    }

    @Test
    void aHomeThatChangesUnderTheCopyGivesNoFile() {
        CopyProgress changing = (_, _) -> PrivateFiles.write(home.resolve("data/temporal/empty"), "no longer");
        var backup = new Backup(new Home(home, dir), Settings.defaults(), _ -> {}, changing);

        assertThatThrownBy(() -> backup.writeTo(file, false)).hasMessageContaining("changed while they were copied");

        assertThat(dir.toFile().list()).containsExactly("home");
    }

    @Test
    void aRestoreThatBrokeOffCannotBeStartedAndCanBeRepeated() {
        backup();
        CopyProgress dying = (bytes, _) -> {
            if (bytes > 50_000) {
                throw new InternalError("As a killed process would, this clears nothing away.");
            }
        };
        assertThatThrownBy(() -> new Restore(new Home(copy, dir), dying).from(file))
                .isInstanceOf(InternalError.class);

        assertThatThrownBy(() -> HomeFormat.check(new Home(copy, dir))).hasMessageContaining("has not finished");
        assertThat(run(copy, "restore", file.toString()).exitCode()).isZero();
        assertThat(HomeFormat.check(new Home(copy, dir))).isEqualTo(HomeFormat.CURRENT);
    }

    @Test
    void bothCommandsNameTheServicesThatAreNotInTheBackup() {
        PrivateFiles.write(home.resolve("application.yaml"), "mongodb: {uri: \"mongodb://db.example.com\"}");

        assertThat(backup().err()).contains("none of the data in MongoDB.");
        assertThat(run(copy, "restore", file.toString()).err()).contains("none of the data in MongoDB.");
    }

    @Test
    void aBackupFromANewerReleaseIsRefusedBeforeAnythingIsWritten() throws IOException {
        for (BackupManifest newer : List.of(
                new BackupManifest(BackupManifest.FORMAT + 1, HomeFormat.CURRENT, Instant.EPOCH, 0, List.of()),
                new BackupManifest(BackupManifest.FORMAT, HomeFormat.CURRENT + 1, Instant.EPOCH, 0, List.of()))) {
            try (var archive = new BackupWriter(Files.newOutputStream(file), newer, _ -> {})) {
                archive.finish();
            }
            Map<String, String> before = FolderSnapshot.of(dir);

            assertThat(run(copy, "restore", file.toString()).err()).contains("A newer Sluice wrote the backup");

            assertThat(FolderSnapshot.of(dir)).isEqualTo(before);
        }
    }

    private void assertRefused(byte[] content, String reason) throws IOException {
        Files.write(file, content);
        Cli restore = run(copy, "restore", file.toString());
        assertThat(restore.exitCode()).as("%s", restore).isEqualTo(1);
        assertThat(restore.err()).contains(reason);
        if (Files.exists(copy)) {
            assertThat(FolderSnapshot.of(copy).keySet()).isSubsetOf("run", "run/lock");
        }
    }

    /** A sound tar.gz of the same entries, but for those that are replaced, or left out by a null. */
    private static byte[] repacked(byte[] backup, UnaryOperator<TarArchiveEntry> change) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var in = new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(backup)), "UTF-8");
                var out = new TarArchiveOutputStream(new GZIPOutputStream(bytes), "UTF-8")) {
            out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                TarArchiveEntry changed = change.apply(entry);
                if (changed != null) {
                    out.putArchiveEntry(changed);
                    in.transferTo(out);
                    out.closeArchiveEntry();
                }
            }
        }
        return bytes.toByteArray();
    }

    private Cli backup() {
        Cli backup = run(home, "backup", file.toString());
        assertThat(backup.exitCode()).as("%s", backup).isZero();
        return backup;
    }

    private static Cli run(Path home, String... arguments) {
        return Cli.run(Map.of("SLUICE_HOME", home.toString()), arguments);
    }

    private static String rights(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
