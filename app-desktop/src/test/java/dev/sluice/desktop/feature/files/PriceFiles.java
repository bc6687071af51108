package dev.sluice.desktop.feature.files;

import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A pipeline of stock prices, and files for it in several formats. */
final class PriceFiles {
    static final String BUNDLE = """
            pipelines:
              - pipelineCode: stock_price
                pipelineName: Stock prices
                schema:
                  fields:
                    - {name: symbol, type: string, required: true}
                    - {name: date, type: date}
                    - {name: close, type: decimal, min: 0}
                    - {name: volume, type: int}
                startNodeId: store
                nodes: {store: {type: end, target_id: prices}}
                targets: {prices: {connector: local-mongodb, collection: prices}}
              - pipelineCode: trades
                pipelineName: Trades
                active: false
                startNodeId: store
                nodes: {store: {type: end, target_id: trades}}
                targets: {trades: {connector: local-mongodb, collection: trades}}
            """;

    /** Makes a file large enough to be uploaded in exactly two parts. */
    private static final int PADDING_BYTES = 9_000_000;

    private PriceFiles() {}

    /** Rows with the symbols PREFIX1 and up. Those that {@code bad} picks have no number for close. */
    static String csv(String prefix, int rows, IntPredicate bad) {
        return IntStream.rangeClosed(1, rows)
                .mapToObj(n -> "%s%d;%d.03.2026;%s;%d;XNYS\n"
                        .formatted(
                                prefix,
                                n,
                                13 + n % 15,
                                bad.test(n) ? "n/a" : (90 + n * 7 % 300) + "," + (10 + n % 89),
                                1200 + n * 37))
                .collect(Collectors.joining("", "Symbol;Date;Close;Volume;Exchange\n", ""));
    }

    static String csv(String prefix, int rows) {
        return csv(prefix, rows, _ -> false);
    }

    static List<String> symbols(String prefix, int rows, IntPredicate bad) {
        return IntStream.rangeClosed(1, rows)
                .filter(bad.negate())
                .mapToObj(n -> prefix + n)
                .toList();
    }

    /** The symbols at the pipeline's target, each as often as it is there. */
    static List<String> stored(TestRuntime runtime, ProjectRef project) {
        return runtime.data(project)
                .getCollection("prices")
                .find()
                .map(row -> row.getString("symbol"))
                .into(new ArrayList<>());
    }

    /** An archive of two price lists, with 50 rows in all. */
    static Path largeZip(Path file) throws IOException {
        return zip(file, "__MACOSX/._april.csv", Map.of("april.csv", csv("APR", 30), "may.csv", csv("MAY", 20)));
    }

    /** A workbook of one row, with the symbol XLS1. */
    static Path largeWorkbook(Path file) throws IOException {
        String office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        String sheets = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
        String types = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
        return zip(
                file,
                "xl/media/image1.png",
                Map.of(
                        "[Content_Types].xml",
                        """
                <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
                <Override PartName="/xl/styles.xml" ContentType="%1$sstyles+xml"/>
                        <Override PartName="/xl/workbook.xml" ContentType="%1$ssheet.main+xml"/>
                <Override PartName="/xl/worksheets/sheet1.xml" ContentType="%1$sworksheet+xml"/></Types>""".formatted(types),
                        "xl/styles.xml",
                        "<styleSheet xmlns=\"" + sheets + "\"/>",
                        "xl/workbook.xml",
                        """
                <workbook xmlns="%s" xmlns:r="%s"><sheets><sheet name="Q2" sheetId="1" r:id="r1"/></sheets></workbook>""".formatted(sheets, office),
                        "xl/_rels/workbook.xml.rels",
                        """
                <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
                <Relationship Id="r1" Type="%s/worksheet" Target="worksheets/sheet1.xml"/></Relationships>""".formatted(office),
                        "xl/worksheets/sheet1.xml",
                        """
                <worksheet xmlns="%s"><sheetData>
                <row r="1"><c r="A1" t="inlineStr"><is><t>symbol</t></is></c></row>
                <row r="2"><c r="A2" t="inlineStr"><is><t>XLS1</t></is></c></row></sheetData></worksheet>""".formatted(sheets)));
    }

    /** An archive of these entries, and of one more that only makes it large. */
    static Path zip(Path file, String paddingName, Map<String, String> entries) throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.setLevel(0);
            for (var entry : new TreeMap<>(entries).entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
            zip.putNextEntry(new ZipEntry(paddingName));
            zip.write(new byte[PADDING_BYTES]);
        }
        return file;
    }
}
