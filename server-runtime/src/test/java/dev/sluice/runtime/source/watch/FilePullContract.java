package dev.sluice.runtime.source.watch;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.source.FileSelection.Afterwards;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.testkit.OpenSshServer;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every driver of files does. The tests put files on this machine's disk, and move the driver's clock by hand. */
public abstract class FilePullContract<C extends Connector.Options> {
    private static final Duration STILL = Duration.ofSeconds(10);
    private static final Instant LONG_AGO = Instant.parse("2020-01-01T00:00:00Z");

    protected final MongoDatabase database = SharedRuntime.get().mongo().getDatabase("file-pull-contract");
    protected Path folder;
    protected C connector;
    protected FilePullDriver<C> driver;
    protected FileSelection source;

    private final String key = UUID.randomUUID().toString();
    private Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private int writes;

    protected abstract FilePullDriver<C> newDriver(InstantSource clock);

    protected abstract C newConnector();

    protected abstract Path newFolder() throws IOException;

    @BeforeEach
    void watchANewFolder() throws IOException {
        folder = newFolder();
        connector = newConnector();
        driver = newDriver(() -> now);
        select("*", Afterwards.LEAVE);
    }

    @Test
    void aFileIsTakenOnlyOnceSluiceItselfHasSeenItStillAndTheOldestFirst() throws Exception {
        put("b.csv", "copied with its old time");
        Files.setLastModifiedTime(put("a.csv", "from a clock ahead"), FileTime.from(now.plus(Duration.ofDays(9))));
        put("growing.csv", "1");

        RecordingPull first = pull();
        assertThat(first.objects()).isZero();
        assertThat(first.comeBackIn).isEqualTo(STILL);

        now = now.plusSeconds(4);
        Files.writeString(folder.resolve("growing.csv"), "2", APPEND);
        assertThat(pull().objects()).isZero();

        now = now.plusSeconds(6);
        driver = newDriver(() -> now);
        RecordingPull third = pull();
        assertThat(third.committed).containsExactly("b.csv=copied with its old time", "a.csv=from a clock ahead");
        assertThat(third.comeBackIn).isEqualTo(Duration.ofSeconds(4));

        assertThat(settle().committed).containsExactly("growing.csv=12");
        RecordingPull idle = pull();
        assertThat(idle.commits).isEmpty();
        assertThat(idle.comeBackIn).isNull();
    }

    @Test
    void onlyAChangeOfContentMakesAnObjectWhateverHappensToTheFileOrItsFolder() throws Exception {
        Path file = put("a.csv", "one");
        assertThat(settle().committed).containsExactly("a.csv=one");

        put("a.csv", "one");
        assertThat(settle().objects()).as("touched").isZero();
        put("a.csv", "two");
        assertThat(settle().committed).containsExactly("a.csv=two");

        Files.delete(file);
        assertThat(settle().objects())
                .as("empty, as a share that is not mounted")
                .isZero();
        Files.delete(folder);
        assertThatThrownBy(this::pull).hasMessageStartingWith(folder + " could not be read. It does not exist.");
        Files.createDirectory(folder);
        put("a.csv", "two");
        assertThat(settle().objects()).as("back with the same content").isZero();

        Files.delete(file);
        settle();
        put("a.csv", "three");
        assertThat(settle().committed).containsExactly("a.csv=three");

        folder = Files.move(folder, newFolder().resolve("moved"));
        put("b.txt", "text");
        select("*.txt", Afterwards.LEAVE);
        assertThat(settle().committed).containsExactly("b.txt=text");
        select("*", Afterwards.LEAVE);
        assertThat(settle().objects()).as("another path and pattern").isZero();

        FileTime same = Files.getLastModifiedTime(folder.resolve("a.csv"));
        folder = newFolder();
        Files.setLastModifiedTime(put("a.csv", "other"), same);
        select("*", Afterwards.LEAVE);
        assertThat(settle().committed)
                .as("the same name, size and time elsewhere")
                .containsExactly("a.csv=other");

        driver.forget(key);
        assertThat(database.getCollection("sourceFiles").countDocuments(Filters.eq("source", key)))
                .isZero();
        assertThat(database.getCollection("sourceFolders").countDocuments(Filters.eq(key)))
                .isZero();
    }

    @Test
    void aRewriteOfTheSameSizeRightAfterAPullIsSeenEvenWithNoWaitAskedFor() throws Exception {
        driver = newDriver(InstantSource.system());
        source = new FileSelection(folder.toString(), "*", false, Afterwards.LEAVE, "done", Duration.ZERO);
        for (String content : List.of("one", "two")) {
            Files.writeString(folder.resolve("a.csv"), content);
            assertThat(pull().committed).containsExactly("a.csv=" + content);
        }
    }

    @Test
    void aFileThatChangesDuringItsTransferMakesNoObjectUntilItIsStillAgain() throws Exception {
        select("*", Afterwards.DELETE);
        put("a.csv", "old");
        put("b.csv", "other");

        RecordingPull pull = newPull();
        pull.afterWrite = size -> Uncheck.run(() -> put("a.csv", "new"));
        settle(pull);

        assertThat(pull.committed).containsExactly("b.csv=other");
        assertThat(pull.objects()).isOne();
        assertThat(pull.comeBackIn).isNotNull();
        assertThat(settle().committed).containsExactly("a.csv=new");
    }

    @Test
    void oddNamesAreTakenAndTemporaryOnesLinksAndSpecialFilesAreNot() throws Exception {
        for (String name : List.of(
                "a.csv.part",
                "a.csv.TMP",
                "a.csv.filepart",
                "a.csv.crdownload",
                "~$a.xlsx",
                ".a.csv.Xk3f9Q",
                ".DS_Store",
                "Thumbs.db",
                "a.csv~",
                ".~tmp~/a.csv",
                "a.csv.download/a.csv",
                "$RECYCLE.BIN/a.csv")) {
            put(name, "no");
        }
        put("empty.csv", "");
        Path outside = Files.writeString(newFolder().resolve("outside.csv"), "no");
        Files.createSymbolicLink(folder.resolve("link.csv"), outside);
        Files.createSymbolicLink(folder.resolve("linked"), outside.getParent());
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        assertThat(new ProcessBuilder("mkfifo", folder + "/pipe.csv").start().waitFor())
                .isZero();
        put("ORDERS.CSV", "1");
        put("2026/März + 100%?.csv", "2");
        put("two\nlines.csv", "3");
        put("notes.txt", "4");
        Files.writeString(Path.of(URI.create(folder.toUri() + "M%E4rz.csv")), "5");

        source = new FileSelection(folder.toString(), "o*.csv", false, Afterwards.DELETE, "done", STILL);
        assertThat(settle().committed).containsExactly("ORDERS.CSV=1");
        select("*", Afterwards.DELETE);
        assertThat(driver.check("partner", connector, List.of(source)))
                .extracting(Finding::message)
                .contains(
                        folder + " holds 4 files named *. The newest is März.csv.",
                        "Links, special files and empty files are not fetched. The folder has 5.");
        assertThat(settle().committed)
                .containsExactly("2026/März + 100%?.csv=2", "two_lines.csv=3", "notes.txt=4", "März.csv=5");
        assertThat(files()).hasSize(14).allMatch(file -> file.endsWith("=no") || file.equals("empty.csv="));
    }

    @Test
    void aFileIsMovedOnlyAfterItsCommitAlsoAfterACrashAndNothingIsOverwrittenOrFetchedTwice() throws Exception {
        select("*", Afterwards.MOVE);
        put("eu/a.csv", "one");

        RecordingPull uncommitted = newPull();
        uncommitted.beforeRuns = FilePullContract::crash;
        assertThatThrownBy(() -> settle(uncommitted)).hasMessage("crash");
        assertThat(files()).containsExactly("eu/a.csv=one");

        RecordingPull committed = newPull();
        committed.afterRuns = FilePullContract::crash;
        assertThatThrownBy(() -> run(committed)).hasMessage("crash");
        assertThat(committed.committed).containsExactly("eu/a.csv=one");
        assertThat(files()).containsExactly("eu/a.csv=one");

        assertThat(pull().objects()).isZero();
        assertThat(files()).containsExactly("done/eu/a.csv=one");

        for (String content : List.of("one", "two")) {
            put("eu/a.csv", content);
            assertThat(settle().committed).as("a new delivery").containsExactly("eu/a.csv=" + content);
        }
        assertThat(files())
                .map(file -> file.replaceFirst("\\d{8}T\\d{6}Z", "TIME"))
                .containsExactlyInAnyOrder("done/eu/a.csv=one", "done/eu/TIME-a.csv=one", "done/eu/TIME-a.csv=two");

        assertThat(settle().objects()).isZero();
        select("*", Afterwards.LEAVE);
        assertThat(settle().objects()).as("the former destination").isZero();
    }

    @Test
    void onlyTheVersionThatWasFetchedForDeletionIsDeleted() throws Exception {
        put("earlier.csv", "left");
        settle();
        select("*", Afterwards.DELETE);
        put("a.csv", "one");
        RecordingPull pull = newPull();
        pull.afterRuns = () -> put("a.csv", "two");
        settle(pull);
        assertThat(files()).containsExactly("a.csv=two", "earlier.csv=left");

        assertThat(settle().committed).containsExactly("a.csv=two");
        assertThat(files()).containsExactly("earlier.csv=left");
    }

    @ParameterizedTest
    @EnumSource(names = {"MOVE", "DELETE"})
    void aFileThatIsReplacedAtAnyStepOfItsRemovalIsFetchedOnceAlsoAfterACrash(Afterwards afterwards) throws Exception {
        for (int step = 0; step < 4; step++) {
            for (boolean crashes : List.of(false, true)) {
                folder = newFolder();
                select("*.csv", afterwards);
                put("a.csv", "one");
                RecordingPull pull = pull();
                now = now.plus(STILL);

                Throwable thrown = catchThrowable(interfering(pull, step, crashes));
                settle(pull);

                assertThat(thrown == null ? null : thrown.getMessage()).isEqualTo(crashes ? "crash" : null);
                assertThat(pull.committed).as("step %d, %s", step, thrown).containsExactly("a.csv=one", "a.csv=two");
                assertThat(files())
                        .hasSize(afterwards == Afterwards.MOVE ? (step == 0 ? 1 : 2) : 0)
                        .allMatch(file -> file.matches("done/.*a.csv=.*"));
            }
        }
    }

    /**
     * Replaces {@code a.csv} before or after one of the pull's two changes of the folder, and may crash once that change is
     * made.
     */
    private ThrowingCallable interfering(RecordingPull pull, int step, boolean crashes) {
        return () -> {
            try (FileAccess real = driver.open("partner", connector)) {
                var changes = new AtomicInteger();
                InvocationHandler handler = (_, method, arguments) -> {
                    boolean chosen = Set.of("move", "delete").contains(method.getName())
                            && changes.getAndIncrement() == step / 2;
                    if (chosen && step % 2 == 0) {
                        put("a.csv", "two");
                    }
                    Object result = method.invoke(real, arguments);
                    if (chosen && step % 2 == 1) {
                        put("a.csv", "two");
                    }
                    if (chosen && crashes) {
                        crash();
                    }
                    return result;
                };
                var access = (FileAccess)
                        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {FileAccess.class}, handler);
                new FolderPull(pull, access, source, new FileNoteStore(database), () -> now).run();
            }
        };
    }

    @Test
    void readingATouchedFileOnlyToCompareItCountsAsProgress() throws Exception {
        String content = "x".repeat(1 << 20);
        put("a.csv", content);
        settle();
        put("a.csv", content);

        RecordingPull pull = settle();

        assertThat(pull.objects()).isZero();
        assertThat(pull.progressNotes).isGreaterThan(10);
    }

    @Test
    void aMoveThatCannotBeMadeIsReportedAndMadeLaterAndFollowsNoLink() throws Exception {
        select("*", Afterwards.MOVE);
        Path elsewhere = newFolder();
        Files.createSymbolicLink(folder.resolve("done"), elsewhere);
        put("a.csv", "1");
        put("b.csv", "2");

        RecordingPull pull = newPull();
        assertThatThrownBy(() -> settle(pull))
                .hasMessageContainingAll("a.csv could not be moved after it was fetched", "is a link", "1 more failed");
        assertThat(pull.committed).hasSize(2);
        assertThat(elsewhere).isEmptyDirectory();

        source = new FileSelection(folder.toString(), "*", false, Afterwards.MOVE, "x/..", STILL);
        assertThatThrownBy(this::pull).hasMessageContaining("fetched again");

        String beside = "../" + elsewhere.getFileName() + "/2026";
        source = new FileSelection(folder.toString(), "*", false, Afterwards.MOVE, beside, STILL);
        assertThat(pull().objects()).isZero();
        assertThat(elsewhere.resolve("2026/b.csv")).hasContent("2");
    }

    @Test
    void manyFilesAreCommittedInGroupsAndThenCostNoReadOfTheirNotes() throws Exception {
        for (int number = 0; number < 250; number++) {
            put(number + ".csv", "x");
        }
        RecordingPull broken = newPull();
        broken.afterRuns = FilePullContract::crash;
        assertThatThrownBy(() -> settle(broken)).hasMessage("crash");
        RecordingPull rest = pull();
        assertThat(broken.committed).hasSize(100).startsWith("0.csv=x");
        assertThat(rest.committed).hasSize(150).startsWith("100.csv=x");
        assertThat(rest.commits).containsExactly(100, 50);

        // A pull that read the notes would now take every file for a new one.
        database.getCollection("sourceFiles").deleteMany(Filters.eq("source", key));
        assertThat(settle().commits).isEmpty();
        put("new.csv", "y");
        assertThat(settle().committed).contains("new.csv=y").hasSizeLessThan(10);
    }

    @Test
    void browsingAndSamplingShowWhatAPullWouldTake() throws Exception {
        assertThatThrownBy(() -> driver.sample("partner", connector, source)).hasMessageContaining("holds no file");
        put("z/old.csv", "id\n1\n");
        put("big.csv", "id,note\n" + "1,\"a\nb\"\n".repeat(FileSampler.MOST_BYTES / 7));
        put(".hidden", "no");

        SourceApi.Listing listing = driver.browse("partner", connector, folder + "/z/..");
        assertThat(listing.path()).isEqualTo(folder.toString());
        assertThat(listing.items())
                .extracting(SourceApi.Item::path, SourceApi.Item::kind)
                .containsExactly(
                        tuple(folder + "/z", SourceApi.ItemKind.FOLDER),
                        tuple(folder + "/big.csv", SourceApi.ItemKind.FILE));
        assertThat(driver.browse("partner", connector, null).items()).isNotEmpty();
        assertThatThrownBy(() -> driver.browse("partner", connector, folder + "/big.csv"))
                .hasMessageContaining("It is not a folder");

        SourceApi.SourceSample sample = driver.sample("partner", connector, source);
        assertThat(sample.name()).isEqualTo("big.csv");
        assertThat(Base64.getDecoder().decode(sample.content()))
                .hasSizeBetween(FileSampler.MOST_BYTES - 8, FileSampler.MOST_BYTES)
                .endsWith('b', '"', '\n');

        put("big.xlsx", "PK\3\4\0".repeat(FileSampler.MOST_BYTES / 4));
        assertThat(driver.sample("partner", connector, source).name()).isEqualTo("old.csv");
    }

    protected void select(String pattern, Afterwards afterwards) {
        source = new FileSelection(folder.toString(), pattern, true, afterwards, "done", STILL);
    }

    /** Each file is a minute younger than the one before. */
    protected Path put(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        OpenSshServer.openToAll(Files.createDirectories(file.getParent()));
        Files.writeString(file, content);
        return Files.setLastModifiedTime(file, FileTime.from(LONG_AGO.plusSeconds(60L * ++writes)));
    }

    protected RecordingPull newPull() {
        return new RecordingPull(SharedRuntime.get().mongo(), key);
    }

    protected RecordingPull pull() throws PullException, InterruptedException {
        return run(newPull());
    }

    protected RecordingPull run(RecordingPull pull) throws PullException, InterruptedException {
        driver.pull(pull, connector, source);
        return pull;
    }

    protected RecordingPull settle() throws PullException, InterruptedException {
        return settle(newPull());
    }

    /** Pulls, lets the files be still, and pulls again. */
    protected RecordingPull settle(RecordingPull pull) throws PullException, InterruptedException {
        try {
            run(pull);
        } finally {
            now = now.plus(STILL);
        }
        pull.comeBackIn = null;
        return run(pull);
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file) + "=" + Uncheck.get(() -> Files.readString(file)))
                    .sorted()
                    .toList();
        }
    }

    private static void crash() {
        throw new IllegalStateException("crash");
    }
}
