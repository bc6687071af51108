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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileOptionsTest {
    @Test
    void anUploadsOptionsWinOverThePipelines() {
        FileOptions merged = options("delimiter: tab")
                .options()
                .withDefaults(options("delimiter: ';', format: csv, lists: [a]").options());

        assertThat(Json.text(merged)).isEqualTo("{\"format\":\"csv\",\"delimiter\":\"\\t\",\"lists\":[\"a\"]}");
        assertThat(FileFormats.parseOptions(Json.tree(merged))).isEqualTo(merged);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a;b             | {"format":"csv","encoding":"UTF-8","delimiter":";","quote":"\\"","escape":"double","trim":false,"headerRow":1,"dateOrder":"dmy"}
            [{}]            | {"format":"json","encoding":"UTF-8","recordPath":"$","dateOrder":"dmy"}
            <r><a/><a/></r> | {"format":"xml","encoding":"UTF-8","recordPath":"/r/a","lists":["b"],"dateOrder":"dmy"}
            """)
    void aDialectIsStoredAsEarlierReleasesStoredIt(String text, String json) {
        FileOptions dialect = ReadResult.of("a", text, options("dateOrder: dmy, lists: [b]"))
                .layout()
                .dialect();

        assertThat(Json.text(dialect)).isEqualTo(json);
        assertThat(Json.read(json, FileOptions.class)).isEqualTo(dialect);
    }

    @ParameterizedTest
    @CsvSource({
        "format: csv, false",
        "quote: none, false",
        "escape: double, false",
        "headerRow: 2, false",
        "sheet: a, false",
        "recordPath: a, false",
        "encoding: UTF-8, true",
        "delimiter: tab, true",
        "trim: true, true",
        "lists: [a], true",
        "dateOrder: dmy, true"
    })
    void onlySomeOptionsChangeWhichRowsAreFound(String option, boolean same) {
        assertThat(FileFormats.findSameRows(options(option).options(), FileOptions.DETECT))
                .isEqualTo(same);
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
    void namesTellDataFilesFromSystemFiles() {
        assertThat(List.of("a.CSV", "x/a.tar.gz", "a.b.ndjson"))
                .allMatch(FileFormats::hasKnownExtension)
                .allMatch(name -> FileNames.whyIgnored(name).isEmpty());
        assertThat(List.of("csv", "a.csv/b", "a.pdf")).noneMatch(FileFormats::hasKnownExtension);
        assertThat(List.of("x/.DS_Store", "__MACOSX/a.csv", "x\\Thumbs.db", "~$book.xlsx", ".git/a.json"))
                .allMatch(name -> FileNames.whyIgnored(name).isPresent());
    }
}
