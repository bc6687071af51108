package dev.sluice.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.spec.Spec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Everything that reading a file to its end gave. */
public record ReadResult(List<FileEntry> entries, List<FileRow> rows, List<String> damage) {
    public static ReadResult of(String name, String text) {
        return of(name, text.getBytes(UTF_8), ReadPlan.PLAIN);
    }

    public static ReadResult of(String name, String text, ReadPlan plan) {
        return of(name, text.getBytes(UTF_8), plan);
    }

    public static ReadResult of(String name, byte[] bytes) {
        return of(name, bytes, ReadPlan.PLAIN);
    }

    public static ReadResult of(String name, byte[] bytes, ReadPlan plan) {
        try {
            return of(FileSource.of(name, bytes), plan);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ReadResult of(FileSource source, ReadPlan plan) throws IOException {
        var result = new ReadResult(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (var reader = new FileEntryReader(source, plan)) {
            for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                result.entries.add(entry);
                if (entry instanceof FileEntry.Opened opened) {
                    result.drain(opened.rows());
                }
            }
        }
        return result;
    }

    /** A plan with these options, written as the inside of a YAML mapping. */
    public static ReadPlan options(String yaml) {
        return ReadPlan.PLAIN.with(
                FileFormats.parseOptions(yaml("options: {" + yaml + "}").get("options")));
    }

    /** A plan with these fields, each written as the inside of a YAML mapping. */
    public static ReadPlan schema(String... fields) {
        JsonNode schema = yaml("fields: [{" + String.join("}, {", fields) + "}]");
        return new ReadPlan(FileOptions.DETECT, Spec.read(schema, "A schema", Schema::parse), Set.of(), _ -> {});
    }

    static JsonNode yaml(String text) {
        try {
            return Json.parseDocument(text);
        } catch (MalformedJsonException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The records as JSON, with single quotes for double ones. */
    public List<String> records() {
        return parsed().stream()
                .map(record -> record.toString().replace('"', '\''))
                .toList();
    }

    /** Like {@link #records}, and asserts that nothing in the file was rejected, unreadable or damaged. */
    public List<String> cleanRecords() {
        assertThat(entries).allMatch(entry -> entry instanceof FileEntry.Opened || entry instanceof FileEntry.Skipped);
        assertThat(unreadable()).isEmpty();
        assertThat(damage).isEmpty();
        return records();
    }

    public List<ObjectNode> parsed() {
        return rows.stream()
                .filter(FileRow.Parsed.class::isInstance)
                .map(row -> ((FileRow.Parsed) row).record())
                .toList();
    }

    public List<FileRow.Unreadable> unreadable() {
        return rows.stream()
                .filter(FileRow.Unreadable.class::isInstance)
                .map(FileRow.Unreadable.class::cast)
                .toList();
    }

    /** Each unreadable row as "line: text". */
    public List<String> unreadableLines() {
        return unreadable().stream().map(row -> row.line() + ": " + row.text()).toList();
    }

    public FileLayout layout() {
        return only(FileEntry.Opened.class).layoutSoFar();
    }

    public String rejection() {
        return only(FileEntry.Rejected.class).reason();
    }

    public String ambiguity() {
        return only(FileEntry.Ambiguous.class).reason();
    }

    public List<Question.Choice> choices() {
        return only(FileEntry.Ambiguous.class).question().choices();
    }

    /** Each entry as "Kind name". */
    public List<String> listing() {
        return entries.stream()
                .map(entry -> (entry.getClass().getSimpleName() + " " + entry.name()).strip())
                .toList();
    }

    private <T extends FileEntry> T only(Class<T> kind) {
        assertThat(entries)
                .filteredOn(kind::isInstance)
                .as("%s in %s", kind.getSimpleName(), entries)
                .hasSize(1);
        return entries.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElseThrow();
    }

    private void drain(RowReader source) throws IOException {
        try {
            for (FileRow row = source.next(); row != null; row = source.next()) {
                rows.add(row);
            }
        } catch (DamagedFileException e) {
            damage.add(e.reason());
        }
    }
}
