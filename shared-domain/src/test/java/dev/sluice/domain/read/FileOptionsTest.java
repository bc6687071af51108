package dev.sluice.domain.read;

import static dev.sluice.domain.read.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.spec.Flaw;
import dev.sluice.domain.spec.FlawedException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileOptionsTest {
    @Test
    void anUploadsOptionsLieOverThePipelines() {
        FileOptions merged = options("delimiter: tab")
                .options()
                .over(options("delimiter: ';', format: csv, lists: [a]").options());

        assertThat(Json.text(merged)).isEqualTo("{\"format\":\"csv\",\"delimiter\":\"\\t\",\"lists\":[\"a\"]}");
        assertThat(FileOptions.parse(Json.tree(merged))).isEqualTo(merged);
    }

    @Test
    void everyWrongOptionIsNamed() {
        assertThatExceptionOfType(FlawedException.class)
                .isThrownBy(
                        () -> options(
                                "format: pdf, encoding: 'no such', delimiter: ab, escape: x, headerRow: -1, recordPath: '$.a[1]', decimalMark: x, dateOrder: ydm, shete: a"))
                .satisfies(e -> assertThat(e.flaws())
                        .extracting(Flaw::path)
                        .containsExactlyInAnyOrder(
                                "/format",
                                "/encoding",
                                "/delimiter",
                                "/escape",
                                "/headerRow",
                                "/recordPath",
                                "/decimalMark",
                                "/dateOrder",
                                "/shete"));
    }

    @Test
    void namesTellDataFromLitter() {
        assertThat(List.of("a.CSV", "x/a.tar.gz", "a.b.ndjson"))
                .allMatch(FileNames::isReadable)
                .allMatch(name -> FileNames.junk(name).isEmpty());
        assertThat(List.of("csv", "a.csv/b", "a.pdf")).noneMatch(FileNames::isReadable);
        assertThat(List.of("x/.DS_Store", "__MACOSX/a.csv", "x\\Thumbs.db", "~$book.xlsx", ".git/a.json"))
                .allMatch(name -> FileNames.junk(name).isPresent());
    }
}
