package dev.sluice.domain.format.archive;

import static dev.sluice.domain.format.TestArchives.gzip;
import static dev.sluice.domain.format.TestArchives.joined;
import static dev.sluice.domain.format.TestArchives.numbered;
import static dev.sluice.domain.format.TestArchives.tar;
import static dev.sluice.domain.format.TestArchives.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.ReadResult;
import dev.sluice.domain.format.RowReader;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.ResourceScope;
import dev.sluice.domain.format.spi.ReadPlan;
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
import org.apache.commons.io.function.IOSupplier;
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
        for (ReadResult result : List.of(
                ReadResult.of("a.zip", zip(MIXED)),
                ReadResult.of("a.JAR", zip(MIXED)),
                ReadResult.of("a.tar", tar(MIXED)),
                ReadResult.of("a.tgz", gzip(tar(MIXED))),
                ReadResult.of("a.gz", gzip(tar(MIXED))))) {
            assertThat(result.listing())
                    .containsExactly(
                            "Opened b.csv",
                            "Skipped __MACOSX/._b.csv",
                            "Skipped README.md",
                            "Rejected bad.json",
                            "Opened ../up/東京.jsonl");
            assertThat(result.entries()).extracting(FileEntry::number).containsExactly(0, 1, 2, 3, 4);
            assertThat(result.records()).containsExactly("{'x':'1','y':'2'}", "{'x':3}");
        }
    }

    @Test
    void readsEveryPartOfAGzipThatWasAppendedTo() throws IOException {
        assertThat(ReadResult.of("a.csv.gz", joined(gzip("a,b\n1,2\n"), gzip("3,4\n")))
                        .cleanRecords())
                .hasSize(2);
    }

    @Test
    void saysSoWhenArchivesAreJoinedAndOnlyOneIsRead() throws IOException {
        byte[] first = tar("a.csv", "a\n1\n");
        byte[] second = tar("b.csv", "a\n2\n");
        for (ReadResult result : List.of(
                ReadResult.of("a.tar", joined(first, second)),
                ReadResult.of("a.tar", joined(Arrays.copyOf(first, 10_240), second)),
                ReadResult.of("a.tgz", joined(gzip(first), gzip(second))))) {
            assertThat(result.listing()).containsExactly("Opened a.csv", "Rejected");
            assertThat(result.rejection()).contains("joined", "only the first");
        }

        ReadResult zips = ReadResult.of("a.zip", joined(zip("a.csv", "a\n1\n"), zip("b.csv", "a\n2\n")));

        assertThat(zips.listing()).containsExactly("Opened b.csv", "Rejected");
        assertThat(zips.rejection()).contains("joined", "only the last");
    }

    @Test
    void whatIsLeftOutOfAnInnerArchiveTakesNoOtherEntrysNumber() throws IOException {
        byte[] inner = joined(tar("a.csv", "a\n1\n"), tar("b.csv", "a\n2\n"));

        ReadResult result = ReadResult.of("a.zip", zip("in.tar", inner, "c.csv", "a\n3\n"));

        assertThat(result.listing()).containsExactly("Opened in.tar/a.csv", "Opened c.csv", "Rejected in.tar");
        assertThat(result.entries()).extracting(FileEntry::number).containsExactly(0, 1, 2);
    }

    @Test
    void paddingIsNotTakenForAnotherArchive() throws IOException {
        byte[] tar = tar("a.csv", "a\n1\n");

        assertThat(ReadResult.of("a.tar", Arrays.copyOf(tar, 10_240)).cleanRecords())
                .hasSize(1);
        assertThat(ReadResult.of("a.tar", joined(tar, "stale bytes ".repeat(100)))
                        .cleanRecords())
                .hasSize(1);
        assertThat(ReadResult.of("a.tar", joined(tar, "\n")).cleanRecords()).hasSize(1);
    }

    @Test
    void readsArchivesInsideArchivesUpToTheLimit() throws IOException {
        assertThat(ReadResult.of("a.zip", zip("in.tar.gz", gzip(tar("d.csv.gz", gzip("a\n1\n"))), "e.csv", "a\n2\n"))
                        .listing())
                .containsExactly("Opened in.tar.gz/d.csv.gz", "Opened e.csv");

        byte[] nested = zip("a.csv", "a\n1\n");
        for (int layers = 1; layers < ReadLimits.ARCHIVE_LAYERS; layers++) {
            nested = zip("in.zip", nested);
        }
        assertThat(ReadResult.of("a.zip", nested).cleanRecords()).hasSize(1);
        assertThat(ReadResult.of("a.zip", zip("in.zip", nested)).rejection()).contains("more than 5 deep");
    }

    @Test
    void aTruncatedArchiveIsAlwaysReportedAndGivesNoWrongRow() throws IOException {
        String csv = numbered(300);
        List<String> all = ReadResult.of("a.csv", csv).cleanRecords();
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
                    ReadResult result = ReadResult.of(name, Arrays.copyOf(bytes, cut));

                    assertThat(!result.damage().isEmpty() || result.entries().getLast() instanceof FileEntry.Rejected)
                            .as("%s cut at %d", name, cut)
                            .isTrue();
                    assertThat(new HashSet<>(all).containsAll(result.records()))
                            .as("%s cut at %d", name, cut)
                            .isTrue();
                }));
    }

    @Test
    void theRowsBeforeACutAreKept() throws IOException {
        byte[] whole = gzip(numbered(20_000));

        ReadResult result = ReadResult.of("a.csv.gz", Arrays.copyOf(whole, whole.length / 2));

        assertThat(result.parsed().size()).isGreaterThan(8_000);
        assertThat(result.damage()).singleElement().asString().contains("cut short");
    }

    @Test
    void aWrongChecksumGivesNoRows() throws IOException {
        byte[] gzip = gzip(numbered(100));
        gzip[gzip.length - 6] ^= 1;
        byte[] zip = zip("a.csv", numbered(100), "b.csv", "a\n1\n");
        zip[100] ^= 1;

        assertThat(ReadResult.of("a.csv.gz", gzip).rejection()).contains("damaged");
        assertThat(ReadResult.of("a.zip", zip).listing()).containsExactly("Rejected a.csv", "Opened b.csv");
    }

    @Test
    void refusesWhatIsEncryptedEmptyOrNoArchive() throws IOException {
        byte[] zip = zip("a.csv", "a\n1\n");
        zip[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 8] |= 1;

        assertThat(ReadResult.of("a.zip", zip).rejection()).contains("password");
        assertThat(ReadResult.of("a.zip", zip()).rejection()).contains("no files");
        assertThat(ReadResult.of("a.zip", "a,b\n1,2\n").rejection()).contains("not a zip archive");
        assertThat(ReadResult.of("a.tar", numbered(200)).rejection()).contains("damaged");
    }

    @Test
    void refusesABombBeforeAnyRow() throws IOException {
        byte[] rows = "a,b\n".repeat(17 << 20).getBytes(ISO_8859_1);

        assertThat(ReadResult.of("a.csv.gz", gzip(rows)).rejection()).contains("200 times");
        assertThat(ReadResult.of("a.zip", zip("a.csv", rows)).rejection()).contains("200 times");
    }

    @Test
    void refusesTooManyEntriesBeforeAnyRow() throws IOException {
        Object[] members = IntStream.rangeClosed(0, ReadLimits.ARCHIVE_ENTRIES)
                .boxed()
                .flatMap(i -> Stream.of(i + ".csv", "a\n1\n"))
                .toArray();

        assertThat(ReadResult.of("a.zip", zip(members)).listing()).containsExactly("Rejected");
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
            IOSupplier<InputStream> half = () -> new ByteArrayInputStream(bytes, 0, bytes.length / 2);

            assertThatIOException()
                    .isThrownBy(() -> ReadResult.of(
                            FileSource.of("a", bytes.length, () -> new SequenceInputStream(half.get(), broken)),
                            ReadPlan.PLAIN))
                    .withMessageContaining("connection lost");
            assertThatIOException()
                    .isThrownBy(() -> ReadResult.of(FileSource.of("a", bytes.length, half), ReadPlan.PLAIN))
                    .withMessageContaining("The store gave");
        }
    }

    @Test
    void anInterruptIsNeverTakenForDamage() throws IOException {
        byte[] bytes = zip("a.csv", "a\n1\n", "b.csv", "a\n2\n");
        try (var result = new FileEntryReader(FileSource.of("a.zip", bytes), ReadPlan.PLAIN)) {
            result.next();
            Thread.currentThread().interrupt();

            assertThatIOException().isThrownBy(result::next);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void progressFollowsTheRows() throws Exception {
        String csv = numbered(100_000);
        for (byte[] bytes : List.of(csv.getBytes(ISO_8859_1), zip("a.csv", csv))) {
            try (var result = new FileEntryReader(FileSource.of("a", bytes), ReadPlan.PLAIN)) {
                RowReader rows = ((FileEntry.Opened) result.next()).rows();
                for (int i = 0; i < 50_000; i++) {
                    rows.next();
                }
                assertThat(result.bytesRead()).isBetween(bytes.length * 4L / 10, bytes.length * 6L / 10);
            }
        }
    }

    @Test
    void closingDeletesTemporaryFilesEvenIfSomethingElseFailsToClose() throws IOException {
        var resources = new ResourceScope();
        Path file = resources.temporaryFile();
        resources.add(() -> {
            throw new IOException("stuck");
        });

        assertThatIOException().isThrownBy(resources::close);
        assertThat(file).doesNotExist();
    }
}
