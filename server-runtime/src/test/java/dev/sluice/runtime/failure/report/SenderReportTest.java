package dev.sluice.runtime.failure.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.bson.Document;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SenderReportTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject project = new FailingProject(runtime);
    private final FileProject files = new FileProject(runtime, project.pipeline);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void aWorkbookExplainsEachWrongCellAndComesBackCorrected() throws IOException {
        project.define(
                "schema: {fields: [{name: order_id, type: string}, {name: price, type: decimal, aliases: [Preis]},"
                        + " {name: day, type: date, required: true}, {name: note, type: string}, {name: pin, type: string, sensitive: true}]}");
        RunApi.Receipt run =
                files.load("Order ID;Preis;day;note;pin\n" + "1;1.234,50;25.03.2026;ok;4711093826\n".repeat(20)
                        + "007;viel;bald;=1+1;4711093826\n" + "12345678901234567890;2,5;; <a_x0041_> ;4711093826\n"
                        + "9;1,5;25.03.2026;a;b;4711093826\n");

        byte[] report = report(run, ReportApi.Format.XLSX);

        Map<String, List<List<String>>> sheets = read(report);
        assertThat(sheets).containsOnlyKeys("Summary", "Rows to correct");
        assertThat(sheets.get("Summary"))
                .contains(List.of("Rows to correct", "3"), List.of("Preis is not a number", "1"));
        List<List<String>> rows = sheets.get("Rows to correct");
        assertThat(rows.getFirst())
                .containsExactly(
                        "_failure_id",
                        "(File)",
                        "(Line)",
                        "(What is wrong)",
                        "Order ID",
                        "Preis",
                        "day",
                        "note",
                        "pin",
                        "(Row as sent)");
        assertThat(rows.get(1).subList(1, 8))
                .containsExactly(
                        run.name(), "22", "Preis is not a number\nday is not a date", "007", "viel", "bald", "=1+1");
        assertThat(rows.get(2)).contains("23", "day is empty, and must be filled in", "12345678901234567890");
        assertThat(rows.get(3)).contains("24");
        assertThat(sheets.toString()).doesNotContain("4711093826", "schema");

        // As a spreadsheet saves a real number and a real date, and text.
        byte[] corrected = edit(report, sheet -> {
            assertThat(sheet)
                    .containsPattern("<c r=\"F2\" s=\"3\".*<c r=\"G3\" s=\"3\"/>")
                    .contains("<row r=\"2\" customHeight=\"1\" ht=\"30\">")
                    .doesNotContain("<f>");
            return sheet.replaceFirst("<c r=\"F2\".*?</c>", "<c r=\"F2\"><v>1.234</v></c>")
                    .replaceFirst("<c r=\"G2\".*?</c>", "<c r=\"G2\" t=\"d\"><v>2026-04-03</v></c>")
                    .replace("<c r=\"G3\" s=\"3\"/>", "<c r=\"G3\" t=\"inlineStr\"><is><t>04.03.2026</t></is></c>")
                    .replace(
                            ">[sensitive value hidden]</t></is></c></row></sheetData>",
                            ">9;1,5;25.03.2026;a;4711093826</t></is></c></row></sheetData>");
        });
        ingest("report.xlsx", corrected);

        assertThat(project.counts().open()).isZero();
        assertThat(project.stored()
                        .find(Filters.ne("order_id", "1"))
                        .map(row -> Stream.of("order_id", "price", "day", "note", "pin")
                                .map(field -> row.get(field) instanceof java.util.Date day
                                        ? day.toInstant().toString().substring(0, 10)
                                        : row.get(field).toString())
                                .collect(Collectors.joining("|"))))
                .containsExactlyInAnyOrder(
                        "007|1.234|2026-04-03|=1+1|4711093826",
                        "12345678901234567890|2.5|2026-03-04| <a_x0041_> |4711093826",
                        "9|1.5|2026-03-25|a|4711093826");
    }

    @Test
    void anArchiveOfSeveralLayoutsAndNestedRecordsComesBackAsCsv() throws IOException {
        project.define(
                "file: {acceptColumns: true}",
                "schema: {fields: [{name: symbol, type: string}, {name: close, type: decimal}, {name: $.desk.floor, type: int}]}");
        Map<String, String> members = new LinkedHashMap<>();
        members.put("z.csv", "symbol,close\nA,1\nB,=n/a\n");
        members.put(
                "a.jsonl",
                "{\"symbol\": \"C\", \"close\": 2, \"desk\": {\"floor\": \"top\", \"id\": \"007\", \"tags\": [1]}}\n");
        var archive = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(archive)) {
            for (Map.Entry<String, String> member : members.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        files.put(files.key("both", "zip"), archive.toByteArray());
        RunApi.Receipt run = files.settled(files.key("both", "zip"));
        assertThat(run.failed()).as("%s", run).isEqualTo(2);

        Map<String, List<List<String>>> sheets = read(report(run, ReportApi.Format.XLSX));
        assertThat(sheets).containsOnlyKeys("Summary", "Rows to correct", "Rows to correct 2");
        String csv =
                runtime.cli("runs", "report", run.runId(), "--format", "csv").out();
        assertThat(csv).contains("desk.floor is not a whole number", "\"desk.id\"", "\"'=n/a\"", "z.csv", "a.jsonl");

        ingest("report.csv", csv.replace("'=n/a", "3").replace("\"top\"", "9").getBytes(StandardCharsets.UTF_8));

        assertThat(project.counts().open()).isZero();
        assertThat(project.stored()
                        .find()
                        .projection(Document.parse("{_id: 0, _meta: 0}"))
                        .map(Document::toString))
                .containsExactlyInAnyOrder(
                        "Document{{symbol=A, close=1}}",
                        "Document{{symbol=B, close=3}}",
                        "Document{{symbol=C, close=2, desk=Document{{floor=9, id=007, tags=[1]}}}}");
    }

    @Test
    void rowsThatAreWiderThanASheetAreRefusedAsAWorkbook() {
        project.define("schema: {fields: [{name: n, type: int}]}");
        String wide =
                IntStream.range(0, 16_384).mapToObj(",\"c%d\":1"::formatted).collect(Collectors.joining());
        String key = files.key("wide", "jsonl");
        files.put(key, ("{\"n\":1}\n{\"n\":\"x\"" + wide + "}\n").getBytes(StandardCharsets.UTF_8));
        RunApi.Receipt run = files.settled(key);

        assertThatThrownBy(() -> report(run, ReportApi.Format.XLSX))
                .hasMessageContaining("more than 16,384 columns")
                .hasMessageContaining("Choose the format csv");
        assertThat(runtime.cli("runs", "report", run.runId(), "--format", "csv").out())
                .contains("\"c16383\"");
    }

    private byte[] report(RunApi.Receipt run, ReportApi.Format format) throws IOException {
        try (InputStream in = runtime.api().download(ReportApi.REPORT, new ReportApi.Report(run.runId(), format))) {
            return in.readAllBytes();
        }
    }

    private void ingest(String name, byte[] content) throws IOException {
        Path file = Files.write(folder.resolve(name), content);
        Cli done = runtime.cli("ingest", file.toString(), "--pipeline", project.pipeline.toString(), "--wait");
        assertThat(done.exitCode())
                .as("%s %s", done, project.list(project.open))
                .isZero();
    }

    private static Map<String, List<List<String>>> read(byte[] workbook) throws IOException {
        Map<String, List<List<String>>> sheets = new LinkedHashMap<>();
        try (var book = new ReadableWorkbook(new ByteArrayInputStream(workbook))) {
            for (Sheet sheet : book.getSheets().toList()) {
                sheets.put(
                        sheet.getName(),
                        sheet.read().stream()
                                .map(row -> IntStream.range(0, row.getCellCount())
                                        .mapToObj(row::getCellText)
                                        .toList())
                                .toList());
            }
        }
        return sheets;
    }

    private static byte[] edit(byte[] workbook, UnaryOperator<String> rows) throws IOException {
        var edited = new ByteArrayOutputStream();
        try (var in = new ZipInputStream(new ByteArrayInputStream(workbook));
                var out = new ZipOutputStream(edited)) {
            for (ZipEntry part = in.getNextEntry(); part != null; part = in.getNextEntry()) {
                String xml = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                out.putNextEntry(new ZipEntry(part.getName()));
                out.write((part.getName().endsWith("sheet2.xml") ? rows.apply(xml) : xml)
                        .getBytes(StandardCharsets.UTF_8));
            }
        }
        return edited.toByteArray();
    }
}
