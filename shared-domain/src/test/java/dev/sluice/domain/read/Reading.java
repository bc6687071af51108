package dev.sluice.domain.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.schema.Schema;
import dev.sluice.domain.spec.Spec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** All that came of reading a file to its end. */
record Reading(List<Entry> entries, List<Row> rows, List<String> damage) {
    static Reading of(String name, String text) {
        return of(name, text.getBytes(UTF_8), ReadPlan.PLAIN);
    }

    static Reading of(String name, String text, ReadPlan plan) {
        return of(name, text.getBytes(UTF_8), plan);
    }

    static Reading of(String name, byte[] bytes) {
        return of(name, bytes, ReadPlan.PLAIN);
    }

    static Reading of(String name, byte[] bytes, ReadPlan plan) {
        try {
            return of(source(name, bytes.length, () -> new ByteArrayInputStream(bytes)), plan);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Reading of(FileSource source, ReadPlan plan) throws IOException {
        var result = new Reading(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (var reading = new FileReading(source, plan)) {
            for (Entry entry = reading.next(); entry != null; entry = reading.next()) {
                result.entries.add(entry);
                if (entry instanceof Entry.Opened opened) {
                    result.drain(opened.rows());
                }
            }
        }
        return result;
    }

    static FileSource source(String name, long size, Opener<InputStream> bytes) {
        return new FileSource() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public long size() {
                return size;
            }

            @Override
            public InputStream open() throws IOException {
                return bytes.open();
            }
        };
    }

    /** A plan with these options, written as the inside of a YAML mapping. */
    static ReadPlan options(String yaml) {
        return ReadPlan.PLAIN.with(
                FileOptions.parse(yaml("options: {" + yaml + "}").get("options")));
    }

    /** A plan with these fields, each written as the inside of a YAML mapping. */
    static ReadPlan schema(String... fields) {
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
    List<String> records() {
        return parsed().stream()
                .map(record -> record.toString().replace('"', '\''))
                .toList();
    }

    /** As {@link #records}, of a file in which nothing was wrong. */
    List<String> clean() {
        assertThat(entries).allMatch(entry -> entry instanceof Entry.Opened || entry instanceof Entry.Skipped);
        assertThat(unreadable()).isEmpty();
        assertThat(damage).isEmpty();
        return records();
    }

    List<ObjectNode> parsed() {
        return rows.stream()
                .filter(Row.Parsed.class::isInstance)
                .map(row -> ((Row.Parsed) row).record())
                .toList();
    }

    List<Row.Unreadable> unreadable() {
        return rows.stream()
                .filter(Row.Unreadable.class::isInstance)
                .map(Row.Unreadable.class::cast)
                .toList();
    }

    /** Each unreadable row as "line: text". */
    List<String> lost() {
        return unreadable().stream().map(row -> row.line() + ": " + row.text()).toList();
    }

    Layout layout() {
        return only(Entry.Opened.class).layoutSoFar();
    }

    String rejection() {
        return only(Entry.Rejected.class).reason();
    }

    String doubt() {
        return only(Entry.Ambiguous.class).reason();
    }

    /** Each entry as "Kind name". */
    List<String> listing() {
        return entries.stream()
                .map(entry -> (entry.getClass().getSimpleName() + " " + entry.name()).strip())
                .toList();
    }

    private <T extends Entry> T only(Class<T> kind) {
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

    private void drain(Rows source) throws IOException {
        try {
            for (Row row = source.next(); row != null; row = source.next()) {
                rows.add(row);
            }
        } catch (DamagedFileException e) {
            damage.add(e.reason());
        }
    }
}
