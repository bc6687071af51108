package dev.sluice.domain.format;

import static dev.sluice.domain.format.ReadResult.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileOptionsTest {
    @Test
    void anUploadsOptionsLieOverThePipelines() {
        FileOptions merged = options("delimiter: tab")
                .options()
                .withDefaults(options("delimiter: ';', format: csv, lists: [a]").options());

        assertThat(Json.text(merged)).isEqualTo("{\"format\":\"csv\",\"delimiter\":\"\\t\",\"lists\":[\"a\"]}");
        assertThat(FileOptions.parse(Json.tree(merged))).isEqualTo(merged);
    }

    @Test
    void everyWrongOptionIsNamed() {
        assertThatExceptionOfType(InvalidSpecException.class)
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
                .allMatch(name -> FileNames.whyIgnored(name).isEmpty());
        assertThat(List.of("csv", "a.csv/b", "a.pdf")).noneMatch(FileNames::isReadable);
        assertThat(List.of("x/.DS_Store", "__MACOSX/a.csv", "x\\Thumbs.db", "~$book.xlsx", ".git/a.json"))
                .allMatch(name -> FileNames.whyIgnored(name).isPresent());
    }
}
