package dev.sluice.runtime.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Fuzzes dialect detection. The input is read as a file, and is also used as the cells of a well-formed table. */
public final class DialectsFuzz {
    private static final String DELIMITERS = ",;\t|";

    /** What readers change on purpose: control characters, the mark of a bad byte, and Excel's {@code ="007"}. */
    private static final Pattern NOT_KEPT = Pattern.compile("[\\p{C}\uFFFD&&[^\t\n]]|=");

    private record Read(FileLayout layout, List<FileRow> rows) {}

    private DialectsFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        assertTheDetectedDialectRepeats(input);
        assertAQuotedTableReadsBack(input);
    }

    /** A receipt shows the dialect, and a person may put it in the pipeline. */
    private static void assertTheDetectedDialectRepeats(byte[] file) throws IOException {
        Optional<Read> detected = read(file, FileOptions.DETECT);
        if (detected.isPresent()) {
            FileLayout layout = detected.get().layout();
            assertThat(layout.describe()).isNotBlank();
            assertThat(detected.get().rows()).map(FileRow::line).isSorted();
            assertThat(read(file, FileFormats.parseOptions(Json.tree(layout.dialect())))
                            .map(Read::rows))
                    .as("read as %s", layout.describe())
                    .contains(detected.get().rows());
        }
    }

    private static void assertAQuotedTableReadsBack(byte[] input) throws IOException {
        String delimiter = String.valueOf(DELIMITERS.charAt(input.length % DELIMITERS.length()));
        String[] cells =
                NOT_KEPT.matcher(new String(input, UTF_8)).replaceAll("").split("~", -1);
        var file = new StringBuilder(String.join(delimiter, "id", "name", "note")).append('\n');
        List<ObjectNode> records = new ArrayList<>();
        for (int i = 0; i + 1 < cells.length; i += 2) {
            file.append(String.join(delimiter, String.valueOf(i), quoted(cells[i]), quoted(cells[i + 1])))
                    .append('\n');
            records.add(Json.object()
                    .put("id", String.valueOf(i))
                    .put("name", cells[i])
                    .put("note", cells[i + 1]));
        }
        Read read = read(file.toString().getBytes(UTF_8), FileOptions.DETECT).orElseThrow();
        assertThat(read.rows().stream()
                        .map(row -> row instanceof FileRow.Parsed parsed ? parsed.record() : row)
                        .toList())
                .as("%s read as %s", file, read.layout().describe())
                .isEqualTo(records);
    }

    private static String quoted(String cell) {
        return '"' + cell.replace("\"", "\"\"") + '"';
    }

    /** Empty for a file that is refused, damaged or an archive. */
    private static Optional<Read> read(byte[] file, FileOptions options) throws IOException {
        try (var reader = new FileEntryReader(FileSource.of("fuzz.csv", file), ReadPlan.PLAIN.with(options))) {
            if (!(reader.next() instanceof FileEntry.Opened opened)
                    || !opened.name().isEmpty()) {
                return Optional.empty();
            }
            List<FileRow> rows = new ArrayList<>();
            for (FileRow row = opened.rows().next();
                    row != null;
                    row = opened.rows().next()) {
                rows.add(row);
            }
            return Optional.of(new Read(opened.layout(), rows));
        } catch (DamagedFileException e) {
            return Optional.empty();
        }
    }
}
