package dev.sluice.domain.read;

import static dev.sluice.domain.read.Packs.gzip;
import static dev.sluice.domain.read.Packs.joined;
import static dev.sluice.domain.read.Packs.numbered;
import static dev.sluice.domain.read.Packs.tar;
import static dev.sluice.domain.read.Packs.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchiveTest {
    private static final Object[] MIXED = {
        "b.csv",
        "x;y\n1;2\n",
        "__MACOSX/._b.csv",
        "junk",
        "README.md",
        "hello",
        "bad.json",
        "nothing",
        "../up/東京.jsonl",
        "{\"x\":3}"
    };

    @Test
    void readsEachEntryByItsOwnFormatAndGoesOnAfterABadOne() throws IOException {
        for (Reading reading : List.of(
                Reading.of("a.zip", zip(MIXED)),
                Reading.of("a.JAR", zip(MIXED)),
                Reading.of("a.tar", tar(MIXED)),
                Reading.of("a.tgz", gzip(tar(MIXED))),
                Reading.of("a.gz", gzip(tar(MIXED))))) {
            assertThat(reading.listing())
                    .containsExactly(
                            "Opened b.csv",
                            "Skipped __MACOSX/._b.csv",
                            "Skipped README.md",
                            "Rejected bad.json",
                            "Opened ../up/東京.jsonl");
            assertThat(reading.entries()).extracting(Entry::number).containsExactly(0, 1, 2, 3, 4);
            assertThat(reading.records()).containsExactly("{'x':'1','y':'2'}", "{'x':3}");
        }
    }

    @Test
    void readsEveryPartOfAGzipThatWasAppendedTo() throws IOException {
        assertThat(Reading.of("a.csv.gz", joined(gzip("a,b\n1,2\n"), gzip("3,4\n")))
                        .clean())
                .hasSize(2);
    }

    @Test
    void saysSoWhenArchivesAreJoinedAndOnlyOneIsRead() throws IOException {
        byte[] first = tar("a.csv", "a\n1\n");
        byte[] second = tar("b.csv", "a\n2\n");
        for (Reading reading : List.of(
                Reading.of("a.tar", joined(first, second)),
                Reading.of("a.tar", joined(Arrays.copyOf(first, 10_240), second)),
                Reading.of("a.tgz", joined(gzip(first), gzip(second))))) {
            assertThat(reading.listing()).containsExactly("Opened a.csv", "Rejected");
            assertThat(reading.rejection()).contains("joined", "only the first");
        }

        Reading zips = Reading.of("a.zip", joined(zip("a.csv", "a\n1\n"), zip("b.csv", "a\n2\n")));

        assertThat(zips.listing()).containsExactly("Opened b.csv", "Rejected");
        assertThat(zips.rejection()).contains("joined", "only the last");
    }

    @Test
    void whatIsLeftOutOfAnInnerArchiveTakesNoOtherEntrysNumber() throws IOException {
        byte[] inner = joined(tar("a.csv", "a\n1\n"), tar("b.csv", "a\n2\n"));

        Reading reading = Reading.of("a.zip", zip("in.tar", inner, "c.csv", "a\n3\n"));

        assertThat(reading.listing()).containsExactly("Opened in.tar/a.csv", "Opened c.csv", "Rejected in.tar");
        assertThat(reading.entries()).extracting(Entry::number).containsExactly(0, 1, 2);
    }

    @Test
    void paddingIsNotTakenForAnotherArchive() throws IOException {
        byte[] tar = tar("a.csv", "a\n1\n");

        assertThat(Reading.of("a.tar", Arrays.copyOf(tar, 10_240)).clean()).hasSize(1);
        assertThat(Reading.of("a.tar", joined(tar, "stale bytes ".repeat(100))).clean())
                .hasSize(1);
        assertThat(Reading.of("a.tar", joined(tar, "\n")).clean()).hasSize(1);
    }

    @Test
    void readsArchivesInsideArchivesUpToTheLimit() throws IOException {
        assertThat(Reading.of("a.zip", zip("in.tar.gz", gzip(tar("d.csv.gz", gzip("a\n1\n"))), "e.csv", "a\n2\n"))
                        .listing())
                .containsExactly("Opened in.tar.gz/d.csv.gz", "Opened e.csv");

        byte[] nested = zip("a.csv", "a\n1\n");
        for (int layers = 1; layers < Limits.ARCHIVE_LAYERS; layers++) {
            nested = zip("in.zip", nested);
        }
        assertThat(Reading.of("a.zip", nested).clean()).hasSize(1);
        assertThat(Reading.of("a.zip", zip("in.zip", nested)).rejection()).contains("more than 5 deep");
    }

    @Test
    void noCutOfAnArchivePassesForWholeOrGivesAWrongRow() throws IOException {
        String csv = numbered(300);
        List<String> all = Reading.of("a.csv", csv).clean();
        byte[] tar = tar("a.csv", csv, "b.csv", csv);
        Map<String, byte[]> archives = Map.of(
                "a.csv.gz",
                gzip(csv),
                "a.zip",
                zip("a.csv", csv),
                "a.tar",
                Arrays.copyOf(tar, tar.length - 512),
                "a.tgz",
                gzip(tar));
        archives.forEach((name, bytes) -> IntStream.range(0, bytes.length)
                .filter(cut -> cut % 128 == 0 || cut < 12 || cut > bytes.length - 12)
                .forEach(cut -> {
                    Reading reading = Reading.of(name, Arrays.copyOf(bytes, cut));

                    assertThat(!reading.damage().isEmpty() || reading.entries().getLast() instanceof Entry.Rejected)
                            .as("%s cut at %d", name, cut)
                            .isTrue();
                    assertThat(new HashSet<>(all).containsAll(reading.records()))
                            .as("%s cut at %d", name, cut)
                            .isTrue();
                }));
    }

    @Test
    void theRowsBeforeACutAreKept() throws IOException {
        byte[] whole = gzip(numbered(20_000));

        Reading reading = Reading.of("a.csv.gz", Arrays.copyOf(whole, whole.length / 2));

        assertThat(reading.parsed().size()).isGreaterThan(8_000);
        assertThat(reading.damage()).singleElement().asString().contains("cut short");
    }

    @Test
    void aWrongChecksumGivesNoRows() throws IOException {
        byte[] gzip = gzip(numbered(100));
        gzip[gzip.length - 6] ^= 1;
        byte[] zip = zip("a.csv", numbered(100), "b.csv", "a\n1\n");
        zip[100] ^= 1;

        assertThat(Reading.of("a.csv.gz", gzip).rejection()).contains("damaged");
        assertThat(Reading.of("a.zip", zip).listing()).containsExactly("Rejected a.csv", "Opened b.csv");
    }

    @Test
    void refusesWhatIsEncryptedEmptyOrNoArchive() throws IOException {
        byte[] zip = zip("a.csv", "a\n1\n");
        zip[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 8] |= 1;

        assertThat(Reading.of("a.zip", zip).rejection()).contains("password");
        assertThat(Reading.of("a.zip", zip()).rejection()).contains("no files");
        assertThat(Reading.of("a.zip", "a,b\n1,2\n").rejection()).contains("not a zip archive");
        assertThat(Reading.of("a.tar", numbered(200)).rejection()).contains("damaged");
    }

    @Test
    void refusesABombBeforeAnyRow() throws IOException {
        byte[] rows = "a,b\n".repeat(17 << 20).getBytes(ISO_8859_1);

        assertThat(Reading.of("a.csv.gz", gzip(rows)).rejection()).contains("200 times");
        assertThat(Reading.of("a.zip", zip("a.csv", rows)).rejection()).contains("200 times");
    }

    @Test
    void refusesTooManyEntriesBeforeAnyRow() throws IOException {
        Object[] members = IntStream.rangeClosed(0, Limits.ARCHIVE_ENTRIES)
                .boxed()
                .flatMap(i -> Stream.of(i + ".csv", "a\n1\n"))
                .toArray();

        assertThat(Reading.of("a.zip", zip(members)).listing()).containsExactly("Rejected");
    }

    @Test
    void aFailingStoreIsNeverTakenForABadFile() throws IOException {
        String csv = numbered(2_000);
        for (byte[] bytes : List.of(
                csv.getBytes(ISO_8859_1), gzip(csv), zip("a.csv", csv), tar("a.csv", csv), gzip(tar("a.csv", csv)))) {
            InputStream broken = new InputStream() {
                @Override
                public int read() throws IOException {
                    throw new EOFException("connection lost");
                }

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    return read();
                }
            };
            Opener<InputStream> half = () -> new ByteArrayInputStream(bytes, 0, bytes.length / 2);

            assertThatIOException()
                    .isThrownBy(() -> Reading.of(
                            Reading.source("a", bytes.length, () -> new SequenceInputStream(half.open(), broken)),
                            ReadPlan.PLAIN))
                    .withMessageContaining("connection lost");
            assertThatIOException()
                    .isThrownBy(() -> Reading.of(Reading.source("a", bytes.length, half), ReadPlan.PLAIN))
                    .withMessageContaining("The store gave");
        }
    }

    @Test
    void anInterruptIsNeverTakenForDamage() throws IOException {
        byte[] bytes = zip("a.csv", "a\n1\n", "b.csv", "a\n2\n");
        try (var reading = new FileReading(
                Reading.source("a.zip", bytes.length, () -> new ByteArrayInputStream(bytes)), ReadPlan.PLAIN)) {
            reading.next();
            Thread.currentThread().interrupt();

            assertThatIOException().isThrownBy(reading::next);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void progressFollowsTheRows() throws Exception {
        String csv = numbered(100_000);
        for (byte[] bytes : List.of(csv.getBytes(ISO_8859_1), zip("a.csv", csv))) {
            try (var reading = new FileReading(
                    Reading.source("a", bytes.length, () -> new ByteArrayInputStream(bytes)), ReadPlan.PLAIN)) {
                Rows rows = ((Entry.Opened) reading.next()).rows();
                for (int i = 0; i < 50_000; i++) {
                    rows.next();
                }
                assertThat(reading.bytesRead()).isBetween(bytes.length * 4L / 10, bytes.length * 6L / 10);
            }
        }
    }

    @Test
    void closingDeletesTemporaryFilesEvenIfSomethingElseFailsToClose() throws IOException {
        var resources = new Resources();
        Path file = resources.temporaryFile();
        resources.add(() -> {
            throw new IOException("stuck");
        });

        assertThatIOException().isThrownBy(resources::close);
        assertThat(file).doesNotExist();
    }
}
