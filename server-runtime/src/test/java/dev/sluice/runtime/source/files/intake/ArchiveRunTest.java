package dev.sluice.runtime.source.files.intake;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.runtime.testkit.FileProject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;

class ArchiveRunTest {
    private static final Map<String, String> ENTRIES =
            new TreeMap<>(Map.of("a.csv", csv(1, 2), "in/b.json", "[{\"n\": 3}]"));

    private final FileProject project = FileProject.typed();

    @Test
    void oneRunReadsEveryEntryOfEveryKindOfArchive() throws IOException {
        project.define(FileProject.LOADS_DUPLICATES);
        Map<String, byte[]> archives = Map.of(
                "zip",
                zip(ENTRIES),
                "jar",
                zip(ENTRIES),
                "tar",
                tar(ENTRIES),
                "tar.gz",
                gzip(tar(ENTRIES)),
                "tgz",
                gzip(tar(ENTRIES)));
        archives.forEach((ending, content) -> project.put(project.key("a", ending), content));
        project.put(project.key("a", "csv.gz"), gzip(csv(1, 3).getBytes(UTF_8)));
        project.put(project.key("a", "gz"), gzip(csv(1, 3).getBytes(UTF_8)));

        for (String ending : archives.keySet()) {
            Receipt receipt = project.settled(project.key("a", ending));
            assertThat(summary(receipt)).as(ending).isEqualTo("succeeded 3=3+0+0");
            assertThat(receipt.files()).extracting(RunApi.Line::entry).containsExactly("a.csv", "in/b.json");
        }
        assertThat(summary(project.settled(project.key("a", "csv.gz")))).isEqualTo("succeeded 3=3+0+0");
        assertThat(summary(project.settled(project.key("a", "gz")))).isEqualTo("succeeded 3=3+0+0");
        assertThat(project.numbers()).hasSize(21);
    }

    @Test
    void anArchiveThatIsCutShortOrHoldsABadFileNeverSucceeds() throws IOException {
        byte[] whole = gzip(csv(1, 3000).getBytes(UTF_8));
        project.put(project.key("cut", "csv.gz"), Arrays.copyOf(whole, whole.length - 100));
        project.put(project.key("corrupt", "zip"), Arrays.copyOf(zip(ENTRIES), 20));
        project.put(project.key("junk", "zip"), zip(Map.of(".DS_Store", "x")));
        project.put(project.key("mixed", "zip"), zip(new TreeMap<>(Map.of("a.csv", "close\n1\n", "b.csv", csv(1, 2)))));

        Receipt cut = project.settled(project.key("cut", "csv.gz"));
        Receipt mixed = project.settled(project.key("mixed", "zip"));
        assertThat(cut.status()).isIn(RunApi.Status.PARTIAL, RunApi.Status.REJECTED);
        assertThat(cut.reason()).isNotBlank();
        assertThat(project.settled(project.key("corrupt", "zip")).status()).isEqualTo(RunApi.Status.REJECTED);
        assertThat(project.settled(project.key("junk", "zip")).status()).isEqualTo(RunApi.Status.REJECTED);
        assertThat(summary(mixed)).isEqualTo("partial 2=2+0+0");
        assertThat(mixed.reason()).startsWith("a.csv: ");
        assertThat(project.rows().countDocuments()).isEqualTo(cut.delivered() + 2);
    }

    @Test
    void aReceiptNamesTheListsThatFollowAnEntrysFirstMegabyte() throws IOException {
        String start = "{\"data\":[{\"n\":1,\"scan\":\"" + "x".repeat(1 << 20) + "\"}],";
        project.put(project.key("links", "zip"), zip(Map.of("a.json", start + "\"links\":[{\"rel\":1}]}")));
        project.put(project.key("rows", "zip"), zip(Map.of("a.json", start + "\"rows\":[{\"n\":2}]}")));

        Receipt links = project.settled(project.key("links", "zip"));
        Receipt rows = project.settled(project.key("rows", "zip"));

        assertThat(summary(links)).isEqualTo("succeeded 1=1+0+0");
        assertThat(links.files().getFirst().detected()).endsWith("not read: $.links");
        assertThat(summary(rows)).isEqualTo("held 1=1+0+0");
        assertThat(rows.reason()).contains("$.rows", "recordPath");
    }

    @Test
    void theCommandLineShowsMoreFilesThanFitOnAReceipt() throws IOException {
        Map<String, String> entries = new TreeMap<>(Map.of("z.csv", csv(1, 1)));
        IntStream.range(0, 105).forEach(n -> entries.put(n + ".png", "x"));
        project.put(project.key("many", "zip"), zip(entries));

        Receipt receipt = project.settled(project.key("many", "zip"));

        assertThat(receipt.fileCount())
                .isEqualTo(106)
                .isGreaterThan(receipt.files().size());
        assertThat(project.runtime()
                        .cli("runs", "show", receipt.runId(), "--json")
                        .json()
                        .path("files")
                        .findValuesAsText("entry"))
                .containsExactlyElementsOf(entries.keySet());
    }

    private static byte[] zip(Map<String, String> entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(Map<String, String> entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                var header = new TarArchiveEntry(entry.getKey());
                header.setSize(entry.getValue().length());
                tar.putArchiveEntry(header);
                tar.write(entry.getValue().getBytes(UTF_8));
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }
}
