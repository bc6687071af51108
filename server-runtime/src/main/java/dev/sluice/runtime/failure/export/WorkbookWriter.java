package dev.sluice.runtime.failure.export;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Streams an {@code .xlsx} workbook of text and whole numbers, one sheet after the other. It writes no formula. */
final class WorkbookWriter {
    static final int MOST_ROWS = 1 << 20;
    static final int MOST_COLUMNS = 1 << 14;

    private static final int LINE_POINTS = 15;
    private static final int MOST_POINTS = 409;
    private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
    private static final String RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    static final String CONTENT_TYPE = TYPE + "sheet";

    /** What a reader would take for the code of a character, and the characters that XML cannot hold. */
    private static final Pattern NEEDS_CODE = Pattern.compile("_(?=x\\p{XDigit}{4}_)|[\\uFFFE\\uFFFF]");

    /** The formats are in the order of {@link Style}. Number format 49 is text. */
    private static final String STYLES = """
            <fonts count="4"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>
            <font><sz val="11"/><color rgb="FF9C0006"/><name val="Calibri"/></font><font><sz val="11"/><color rgb="FF767676"/><name val="Calibri"/></font></fonts>
            <fills count="4"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
            <fill><patternFill patternType="solid"><fgColor rgb="FFFFC7CE"/></patternFill></fill>
            <fill><patternFill patternType="solid"><fgColor rgb="FFE7E6E6"/></patternFill></fill></fills>
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
            <cellXfs count="6"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment horizontal="left" vertical="top"/></xf>
            <xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1"><alignment horizontal="left" vertical="top"/></xf>
            <xf numFmtId="49" fontId="1" fillId="3" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="left" vertical="top"/></xf>
            <xf numFmtId="49" fontId="2" fillId="2" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="left" vertical="top"/></xf>
            <xf numFmtId="49" fontId="3" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyAlignment="1"><alignment horizontal="left" vertical="top"/></xf>
            <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf></cellXfs>
            <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>""";

    private final ZipOutputStream zip;
    private final Writer xml;
    private final List<String> sheets = new ArrayList<>();
    private List<Integer> widths = List.of();
    private int rows;

    enum Style {
        NUMBER,
        TEXT,
        HEADING,
        WRONG,
        MUTED,
        WRAPPED
    }

    record StyledCell(String text, Style style) {}

    WorkbookWriter(OutputStream out) {
        zip = new ZipOutputStream(out);
        xml = new BufferedWriter(new OutputStreamWriter(zip, StandardCharsets.UTF_8));
    }

    /** {@code widths} are in characters. The first row stays in view. */
    void startSheet(String name, List<Integer> widths) throws IOException {
        endSheet();
        sheets.add(name);
        this.widths = widths;
        rows = 0;
        startPart("xl/worksheets/sheet" + sheets.size() + ".xml");
        xml.write(
                "<worksheet xmlns=\"" + MAIN + "\"><sheetViews><sheetView workbookViewId=\"0\">"
                        + "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews><cols>");
        for (int column = 1; column <= widths.size(); column++) {
            xml.write("<col min=\"" + column + "\" max=\"" + column + "\" width=\"" + widths.get(column - 1)
                    + "\" customWidth=\"1\"/>");
        }
        xml.write("</cols><sheetData>");
    }

    @SuppressWarnings("EnumOrdinal")
    void row(List<StyledCell> cells) throws IOException {
        int lines = lines(cells);
        // Not every spreadsheet makes a row as high as its wrapped text.
        xml.write("<row r=\"" + ++rows
                + (lines > 1 ? "\" customHeight=\"1\" ht=\"" + Math.min(MOST_POINTS, lines * LINE_POINTS) : "")
                + "\">");
        for (int column = 0; column < cells.size(); column++) {
            StyledCell cell = cells.get(column);
            xml.write("<c r=\"" + letters(column) + rows + "\" s=\""
                    + cell.style().ordinal() + "\"");
            if (cell.text().isEmpty()) {
                xml.write("/>");
            } else if (cell.style() == Style.NUMBER) {
                xml.write("><v>" + Long.parseLong(cell.text()) + "</v></c>");
            } else {
                xml.write(" t=\"inlineStr\"><is><t xml:space=\"preserve\">" + escape(cell.text()) + "</t></is></c>");
            }
        }
        xml.write("</row>");
    }

    /** Leaves the stream open. */
    void finish() throws IOException {
        endSheet();
        var names = new StringBuilder();
        var links = new StringBuilder(link("styles", "styles", "styles.xml"));
        var types = new StringBuilder(type("/xl/workbook.xml", "sheet.main") + type("/xl/styles.xml", "styles"));
        for (int number = 1; number <= sheets.size(); number++) {
            names.append("<sheet name=\"" + escape(sheets.get(number - 1)) + "\" sheetId=\"" + number + "\" r:id=\"rId"
                    + number + "\"/>");
            links.append(link("rId" + number, "worksheet", "worksheets/sheet" + number + ".xml"));
            types.append(type("/xl/worksheets/sheet" + number + ".xml", "worksheet"));
        }
        part("xl/styles.xml", "styleSheet", MAIN, STYLES);
        part(
                "xl/workbook.xml",
                "workbook",
                MAIN,
                "<bookViews><workbookView/></bookViews><sheets xmlns:r=\"" + RELATION + "\">" + names + "</sheets>");
        part("xl/_rels/workbook.xml.rels", "Relationships", PACKAGE + "relationships", links);
        part(
                "_rels/.rels",
                "Relationships",
                PACKAGE + "relationships",
                link("rId1", "officeDocument", "xl/workbook.xml"));
        part(
                "[Content_Types].xml",
                "Types",
                PACKAGE + "content-types",
                "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        + "<Default Extension=\"xml\" ContentType=\"application/xml\"/>" + types);
        xml.flush();
        zip.finish();
    }

    /** About how many lines the row's wrapped text takes. */
    private int lines(List<StyledCell> cells) {
        int most = 1;
        for (int column = 0; column < cells.size(); column++) {
            if (cells.get(column).style() == Style.WRAPPED) {
                int width = widths.get(column);
                most = Math.max(
                        most,
                        cells.get(column)
                                .text()
                                .lines()
                                .mapToInt(line -> 1 + line.length() / width)
                                .sum());
            }
        }
        return most;
    }

    private void endSheet() throws IOException {
        if (!sheets.isEmpty()) {
            xml.write(
                    "</sheetData><ignoredErrors><ignoredError sqref=\"A1:XFD1048576\" numberStoredAsText=\"1\"/></ignoredErrors></worksheet>");
        }
    }

    private void startPart(String name) throws IOException {
        xml.flush();
        zip.putNextEntry(new ZipEntry(name));
        xml.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>");
    }

    private void part(String name, String root, String namespace, CharSequence content) throws IOException {
        startPart(name);
        xml.write("<" + root + " xmlns=\"" + namespace + "\">" + content + "</" + root + ">");
    }

    private static String link(String id, String kind, String target) {
        return "<Relationship Id=\"" + id + "\" Type=\"" + RELATION + "/" + kind + "\" Target=\"" + target + "\"/>";
    }

    private static String type(String part, String kind) {
        return "<Override PartName=\"" + part + "\" ContentType=\"" + TYPE + kind + "+xml\"/>";
    }

    private static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    private static String escape(String text) {
        return NEEDS_CODE
                .matcher(text)
                .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)))
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }
}
