package dev.sluice.domain.format.spreadsheet;

import static dev.sluice.domain.format.ReadResult.options;
import static dev.sluice.domain.format.ReadResult.schema;
import static dev.sluice.domain.format.spreadsheet.TestSheet.read;
import static dev.sluice.domain.format.spreadsheet.TestSheet.sheet;
import static dev.sluice.domain.format.table.TestAnswers.after;
import static dev.sluice.domain.format.table.TestAnswers.answers;
import static dev.sluice.domain.format.table.TestAnswers.remembering;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.ReadResult;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.spi.UnreadPart;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetChooserTest {
    private static final TestSheet JAN = sheet("Jan", "ref,units / r1,4 / r2,9");
    private static final TestSheet FEB = sheet("Feb", "February /  / Units,REF / 2,r3 / 5,r4");
    private static final TestSheet ALL = sheet("All", "ref,units / r1,4 / r2,9 / r3,2 / r4,5");
    private static final TestSheet SHOPS = sheet("Shops", "shop,city / Quay,Bern / Mill,Rome");

    @Test
    void readsEverySheetWithTheSameColumns() {
        ReadResult result = read(
                sheet("Cover", "Title,Sales / Author,Al / Date,2026-03-15"),
                JAN,
                FEB,
                sheet("Mar", "ref,units"),
                sheet("Old", "ref,units / r0,1").hidden(),
                sheet("Blank", ""),
                sheet("Remarks", "Amounts are in euros. / Ask the office if in doubt."));

        assertThat(result.cleanRecords())
                .containsExactly(
                        "{'ref':'r1','units':4}",
                        "{'ref':'r2','units':9}",
                        "{'units':2,'ref':'r3'}",
                        "{'units':5,'ref':'r4'}");
        assertThat(result.rows()).map(row -> row.sheet() + row.line()).containsExactly("Jan2", "Jan3", "Feb4", "Feb5");
        assertThat(result.layout().dialect().get(WorkbookFormat.SHEET)).isNull();
        assertThat(result.layout().unreadParts())
                .noneMatch(UnreadPart::holdsRecords)
                .map(UnreadPart::name)
                .containsExactly("Cover", "Mar", "Old (hidden)", "Blank", "Remarks");
    }

    @Test
    void asksOnceAboutSheetsThatShareRows() {
        ReadResult held = read(ALL, JAN, FEB);
        List<String> expected = List.of("Jan Feb", "All", "Jan", "Feb", "All Jan Feb");

        assertThat(held.ambiguity()).contains("All and Jan share rows");
        assertThat(answers(held))
                .map(answer -> sheets(read(after(true).with(answer), ALL, JAN, FEB)))
                .isEqualTo(expected);
        assertThat(answers(held))
                .map(answer -> sheets(
                        read(remembering(after(true), asRemembered(answer, "All", "Jan", "Feb")), ALL, JAN, FEB)))
                .isEqualTo(expected);
    }

    @Test
    void aRememberedWishForAllSheetsDoesNotLoadABackup() {
        ReadPlan plan = remembering(ReadPlan.PLAIN, options("sheets: all").options());

        assertThat(read(
                                plan,
                                sheet("Backup", "ref,units / r1,4 / r2,9 / r3,1"),
                                sheet("Now", "ref,units / r2,9 / r1,4 / r3,2 / r4,5"))
                        .ambiguity())
                .contains("share rows");
    }

    @Test
    void monthsMayHaveAFewEqualRows() {
        assertThat(read(
                                sheet("Jan", "item,cost / rent,500 / phone,20 / food,81 / fuel,40"),
                                sheet("Feb", "item,cost / rent,500 / phone,20 / food,95 / fuel,33"))
                        .cleanRecords())
                .hasSize(8);
    }

    @Test
    void sheetsOfFewDifferentRowsShareRowsOnlyInTheSameOrder() {
        var random = new Random(1);
        Supplier<String> rows = () -> "shop,units"
                + random.ints(200, 0, 10).mapToObj(units -> " / Quay," + units).collect(Collectors.joining());
        TestSheet first = sheet("Jan", rows.get());

        assertThat(read(first, sheet("Feb", rows.get())).cleanRecords()).hasSize(400);
        assertThat(read(first, sheet("Copy", first.rows())).ambiguity()).contains("share rows");
    }

    @Test
    void asksOnceWhereThePipelineHasReadSingleSheets() {
        List<FileOptions> answers = answers(read(after(true), JAN, FEB));

        assertThat(answers)
                .map(answer -> sheets(read(after(true).with(answer), JAN, FEB)))
                .containsExactly("Jan Feb", "Jan");
        assertThat(answers)
                .map(answer -> sheets(read(remembering(after(true), answer), JAN, FEB)))
                .containsExactly("Jan Feb", "Jan");
        assertThat(sheets(read(after(true), JAN))).isEqualTo("Jan");
    }

    @Test
    void aSheetOfOtherRecordsIsAnUnreadPartThatCanBeReadInstead() {
        UnreadPart shops = read(JAN, FEB, SHOPS).layout().unreadParts().getFirst();
        UnreadPart months = read(SHOPS, JAN, FEB).layout().unreadParts().getFirst();

        assertThat(shops.holdsRecords()).isTrue();
        assertThat(shops.sample().rows()).startsWith(List.of("Quay", "Bern"));
        assertThat(sheets(read(ReadPlan.PLAIN.with(shops.toRead()), JAN, FEB, SHOPS)))
                .isEqualTo("Shops");
        assertThat(sheets(
                        read(remembering(ReadPlan.PLAIN, asRemembered(shops.toRead(), "Jan", "Feb")), JAN, FEB, SHOPS)))
                .isEqualTo("Shops");
        assertThat(sheets(read(remembering(ReadPlan.PLAIN, shops.toRead()), JAN, FEB)))
                .isEqualTo("Jan Feb");
        assertThat(sheets(read(remembering(ReadPlan.PLAIN, months.toRead()), SHOPS, JAN, FEB)))
                .isEqualTo("Jan Feb");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "r3,1",
                "currency,rate / EUR,1.1",
                "task,due / Call,2026-03-15 / Visit,soon",
                "id / 7 / 9",
                "name / Al / Bo / Cy"
            })
    void aSmallSheetOfRecordsIsNotTakenForNotes(String rows) {
        assertThat(read(JAN, sheet("More", rows)).layout().unreadParts())
                .singleElement()
                .matches(UnreadPart::holdsRecords);
    }

    @Test
    void sampleRecordsOnTheSameRowOfTwoSheetsDiffer() throws Exception {
        byte[] book = TestWorkbooks.workbook(
                "",
                TestWorkbooks.row(1, "name") + TestWorkbooks.row(2, "Al"),
                TestWorkbooks.row(1, "name") + TestWorkbooks.row(2, "Bo"));

        try (var entries = new FileEntryReader(FileSource.of("a.xlsx", book), ReadPlan.PLAIN)) {
            var reader = new SampleReader("a.xlsx", (FileEntry.Opened) entries.next(), Instant.EPOCH);
            List<SampleRecord> records = List.of(reader.next(), reader.next());

            assertThat(records).map(SampleRecord::label).containsExactly("S1:2", "S2:2");
            assertThat(records).map(SampleRecord::key).doesNotHaveDuplicates();
            assertThat(records).map(record -> record.metadata().sheet()).containsExactly("S1", "S2");
        }
    }

    @Test
    void anIgnoredNameDoesNotHideALaterSheetWithTheSameColumns() {
        assertThat(sheets(read(
                        remembering(ReadPlan.PLAIN, options("ignore: [Feb]").options()), JAN, FEB)))
                .isEqualTo("Jan Feb");
        assertThat(sheets(read(options("ignore: [Jan]"), JAN, FEB))).isEqualTo("Feb");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ref,category,units / r2,tea,9   | has category in place of style | {'ref':'r2','style':'tea','units':9}
            ref,style,units,by / r2,tea,9,x | also has by                    | {'ref':'r2','style':'tea','units':9,'by':'x'}
            ref,units / r2,9                | lacks style                    | {'ref':'r2','units':9}
            """)
    void asksAboutASheetThatDiffersInOneColumn(String rows, String difference, String record) {
        TestSheet[] book = {sheet("Jan", "ref,style,units / r1,ale,4"), sheet("Feb", rows)};
        ReadResult held = read(book);

        assertThat(held.ambiguity()).contains("Feb", difference);
        assertThat(answers(held))
                .map(answer -> sheets(read(remembering(ReadPlan.PLAIN, asRemembered(answer, "Jan", "Feb")), book)))
                .containsExactly("Jan Feb", "Jan", "Feb");
        assertThat(read(ReadPlan.PLAIN.with(answers(held).getFirst()), book).cleanRecords())
                .endsWith(record);
    }

    @Test
    void theSchemaChoosesAmongSheetsOfDifferentRecords() {
        ReadResult result = read(schema("name: ref, type: string, required: true"), SHOPS, JAN, FEB);

        assertThat(result.rows()).map(FileRow::sheet).containsOnly("Jan", "Feb");
    }

    @Test
    void aChosenSheetAndTheOptionsForOneSheetAskNothing() {
        TestSheet totals =
                sheet("Jan", "ref,units / r1,4 / ref,units / r2,9 / Total,13").withTotalsOf("A1:B5");

        assertThat(sheets(read(options("sheet: Feb"), JAN, FEB, ALL, SHOPS))).isEqualTo("Feb");
        ReadResult one = read(options("sheets: one, keepAllRows: true, headerRows: 1"), totals, ALL, SHOPS);
        assertThat(sheets(one)).isEqualTo("Jan");
        assertThat(one.rows()).map(FileRow::line).containsExactly(2L, 3L, 4L, 5L);
        assertThat(one.layout().dialect().get(WorkbookFormat.SHEET)).isEqualTo("Jan");
    }

    @Test
    void aRememberedSheetPassesOverItsCopiesButNotANewSheetOfRecords() {
        ReadPlan plan = remembering(after(true), options("sheet: Jan").options());

        assertThat(sheets(read(plan, JAN, ALL))).isEqualTo("Jan");
        assertThat(read(plan, JAN, FEB).ambiguity()).contains("Jan and Feb");
        assertThat(read(plan, JAN, SHOPS).layout().unreadParts())
                .singleElement()
                .matches(UnreadPart::holdsRecords);
    }

    /** A runtime remembers a chosen sheet together with the workbook's other sheets, as ones to ignore. */
    private static FileOptions asRemembered(FileOptions answer, String... sheets) {
        String chosen = answer.get(WorkbookFormat.SHEET);
        return chosen == null
                ? answer
                : answer.with(
                        CommonOptions.IGNORE,
                        Stream.of(sheets).filter(name -> !name.equals(chosen)).toArray(String[]::new));
    }

    /** The sheets that were read, with nothing left to ask. */
    private static String sheets(ReadResult result) {
        assertThat(result.layout().unreadParts()).noneMatch(UnreadPart::holdsRecords);
        return result.rows().stream().map(FileRow::sheet).distinct().collect(Collectors.joining(" "));
    }
}
