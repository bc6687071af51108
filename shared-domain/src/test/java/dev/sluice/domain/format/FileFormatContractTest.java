package dev.sluice.domain.format;

import static dev.sluice.domain.format.TestArchives.gzip;
import static dev.sluice.domain.format.TestArchives.tar;
import static dev.sluice.domain.format.TestArchives.zip;
import static dev.sluice.domain.format.spreadsheet.TestWorkbooks.row;
import static dev.sluice.domain.format.spreadsheet.TestWorkbooks.workbook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileOption;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.raw.RawName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** What every format in {@link FileFormats#ALL} must do. A format that has no sample here fails every test. */
@ParameterizedClass(name = "{0}")
@FieldSource("dev.sluice.domain.format.FileFormats#CODES")
class FileFormatContractTest {
    private static final List<String> RECORDS = List.of("{'id':'1','name':'Zoë'}", "{'id':'2','name':'Al'}");

    private final FileFormat format;
    private final List<String> extensions;
    private final String name;
    private final Sample sample;

    /** A file that holds {@link #RECORDS}, and the first of them as the text of one row. */
    private record Sample(IOSupplier<byte[]> bytes, String firstRow) {
        /** {@code template} has a place for each of the two rows. */
        static Sample ofText(String template, String firstRow, String secondRow) {
            return new Sample(
                    () -> template.replace("%1", firstRow)
                            .replace("%2", secondRow)
                            .getBytes(UTF_8),
                    firstRow);
        }
    }

    private static final Map<String, Sample> SAMPLES = Map.of(
            "csv",
            Sample.ofText("id,name\n%1\n%2\n", "1,Zoë", "2,Al"),
            "tsv",
            Sample.ofText("id\tname\n%1\n%2\n", "1\tZoë", "2\tAl"),
            "json",
            Sample.ofText("[%1,%2]", "{\"id\":\"1\",\"name\":\"Zoë\"}", "{\"id\":\"2\",\"name\":\"Al\"}"),
            "jsonl",
            Sample.ofText("%1\n%2\n", "{\"id\":\"1\",\"name\":\"Zoë\"}", "{\"id\":\"2\",\"name\":\"Al\"}"),
            "xml",
            Sample.ofText("<rows>%1%2</rows>", "<row id='1' name='Zoë'/>", "<row id='2' name='Al'/>"),
            "xlsx",
            new Sample(() -> workbook("", row(1, "id", "name") + row(2, "1", "Zoë") + row(3, "2", "Al")), "1,Zoë"),
            "xls",
            new Sample(() -> TestFiles.xls(List.of("id", "name"), List.of("1", "Zoë"), List.of("2", "Al")), "1,Zoë"),
            "ods",
            new Sample(
                    () -> TestFiles.ods(TestFiles.odsRow("id", "name")
                            + TestFiles.odsRow("1", "Zoë")
                            + TestFiles.odsRow("2", "Al")),
                    "1,Zoë"),
            "html",
            new Sample(
                    () -> "<html><table><tr><th>id<th>name<tr><td>1<td>Zoë<tr><td>2<td>Al</table></html>"
                            .getBytes(UTF_8),
                    "1,Zoë"),
            "parquet",
            new Sample(
                    () -> TestFiles.parquet("FROM (VALUES ('1', 'Zoë'), ('2', 'Al')) t(id, name)", ""),
                    "{\"id\":\"1\",\"name\":\"Zoë\"}"));

    FileFormatContractTest(String code) {
        assertThat(SAMPLES).as("the samples of this test").containsKey(code);
        format = FileFormats.ALL.get(FileFormats.CODES.indexOf(code));
        // HTML has no extension of its own, and comes under that of Excel.
        extensions = code.equals("html") ? List.of("xls") : format.extensions();
        name = "sample." + extensions.getFirst();
        sample = SAMPLES.get(code);
    }

    @Test
    void isDetectedUnderEachOfItsExtensions() throws IOException {
        for (String extension : extensions) {
            ReadResult result = ReadResult.of(
                    "sample." + extension.toUpperCase(Locale.ROOT),
                    sample.bytes().get());

            assertThat(result.cleanRecords()).isEqualTo(RECORDS);
            assertThat(result.rows()).map(FileRow::line).isSorted().allMatch(line -> line >= 1);
            assertThat(result.layout().dialect().format()).isEqualTo(format.code());
            assertThat(result.layout().describe()).startsWith(format.title());
        }
    }

    @Test
    void isReadWithoutAnExtension() throws IOException {
        assertThat(ReadResult.of("sample", sample.bytes().get()).cleanRecords()).isEqualTo(RECORDS);
    }

    @Test
    void isReadInsideArchives() throws IOException {
        byte[] bytes = sample.bytes().get();

        assertThat(ReadResult.of(name + ".gz", gzip(bytes)).cleanRecords()).isEqualTo(RECORDS);
        assertThat(ReadResult.of("a.zip", zip(name, bytes)).cleanRecords()).isEqualTo(RECORDS);
        assertThat(ReadResult.of("a.tar", tar(name, bytes)).cleanRecords()).isEqualTo(RECORDS);
    }

    @Test
    void hasACodeAndExtensionsOfItsOwnThatADropAccepts() {
        assertThat(FileFormats.CODES).containsOnlyOnce(format.code());
        assertThat(FileFormats.EXTENSIONS).containsOnlyOnceElementsOf(extensions);
        assertThat(RawName.of("prices.pipeline." + extensions.getFirst())).isInstanceOf(RawName.Conventional.class);
    }

    @Test
    void itsDialectIsMadeOfItsOptionsAndGivesTheSameRows() throws IOException {
        ReadResult detected = ReadResult.of(name, sample.bytes().get());
        FileOptions dialect = detected.layout().dialect();
        ReadResult told = ReadResult.of(
                "sample.dat", sample.bytes().get(), ReadPlan.PLAIN.with(FileFormats.parseOptions(Json.tree(dialect))));

        assertThat(dialect.values().keySet())
                .filteredOn(key -> !key.equals(FileOptions.FORMAT))
                .isSubsetOf(format.options().stream().map(FileOption::name).toList());
        assertThat(told.rows()).isEqualTo(detected.rows());
        assertThat(told.layout().dialect()).isEqualTo(dialect);
    }

    @Test
    void itsOptionsHaveDistinctNamesAndAcceptTheirOwnChoices() {
        for (FileOption<?> option : format.options()) {
            assertThat(FileFormats.OPTIONS).map(FileOption::name).containsOnlyOnce(option.name());
            for (FileOption.Choice choice : option.control().choices()) {
                FileOptions parsed = FileFormats.parseOptions(Json.tree(Map.of(option.name(), choice.value())));

                assertThat(parsed.get(option)).isEqualTo(choice.value());
            }
        }
    }

    @Test
    void aStoredLayoutRereadsCorrectedText() throws IOException {
        ReadResult result = ReadResult.of(name, sample.bytes().get());
        FileLayout stored = Json.read(Json.text(result.layout()), FileLayout.class);

        assertThat(stored).isEqualTo(result.layout());
        assertThat(stored.reread(sample.firstRow(), 7))
                .isEqualTo(new FileRow.Parsed(7, result.parsed().getFirst()));
        assertThat(stored.reread("", 7)).isInstanceOf(FileRow.Unreadable.class);
    }

    @Test
    void aTruncatedFileGivesAnEntryAndNoException() throws IOException {
        byte[] bytes = sample.bytes().get();
        for (int length = 0; length < bytes.length; length += 1 + bytes.length / 100) {
            assertThat(ReadResult.of(name, Arrays.copyOf(bytes, length)).entries())
                    .hasSize(1);
        }
    }

    @Test
    void aFailingStoreIsNotBlamedOnTheFile() throws IOException {
        byte[] bytes = sample.bytes().get();
        FileSource half = FileSource.of(name, bytes.length, () -> new ByteArrayInputStream(bytes, 0, bytes.length / 2));

        assertThatIOException()
                .isThrownBy(() -> ReadResult.of(half, ReadPlan.PLAIN))
                .withMessageContaining("The store gave");
    }

    @Test
    void aPipelineThatNamesItStillReadsAnExportOfFailures() {
        ReadResult result =
                ReadResult.of("failures.csv", "_failure_id,id\nf1,7\n", ReadPlan.PLAIN.with(FileOptions.of(format)));

        assertThat(result.cleanRecords()).containsExactly("{'_failure_id':'f1','id':'7'}");
    }
}
