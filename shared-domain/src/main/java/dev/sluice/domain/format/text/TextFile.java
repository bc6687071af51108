package dev.sluice.domain.format.text;

import dev.sluice.domain.format.csv.CsvDetector;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.json.JsonDetector;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.xml.XmlDetector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.regex.Pattern;

/** A file of text, whose start shows what format it is in. */
public final class TextFile {
    private static final Pattern JSON = Pattern.compile("\\{\\s*(\"|}|$)|\\[\\s*(\\{|]\\s*$)");
    private static final Pattern XML = Pattern.compile("<\\?xml|<!--|<!DOCTYPE|<[\\p{L}_][^<>]*>\\s*<");
    private static final Pattern HTML = Pattern.compile("(?i)<!DOCTYPE html|<html[ >]");

    private final FileContent content;
    private final TextEncoding decoding;

    private TextFile(FileContent content, TextEncoding decoding) {
        this.content = content;
        this.decoding = decoding;
    }

    public static DetectedFile open(FileContent content, ReadPlan plan) throws IOException {
        var file = new TextFile(content, TextEncoding.of(content, plan.options().encoding()));
        String start = file.start();
        if (start.isEmpty()) {
            throw new BadFileException("The file is empty. Check the export that made it.");
        }
        FileFormat given = plan.options().format();
        FileFormat format = given == null ? detect(start, FileNames.extension(content.name())) : given;
        FileOptions found = plan.options().asText(format, file.decoding.name());
        return switch (format) {
            case CSV, TSV, XLSX -> CsvDetector.find(file, found, plan);
            case JSON, JSONL -> JsonDetector.find(file, found, plan);
            case XML -> XmlDetector.find(file, found, plan);
        };
    }

    /** All of the text. */
    public TextReader text() throws IOException {
        return new TextReader(content.open(), decoding);
    }

    /** The text that detection looks at. Unless {@link #isSmall}, it may stop anywhere. */
    public TextReader sample() throws IOException {
        return new TextReader(new ByteArrayInputStream(content.head()), decoding);
    }

    public String sampleText() throws IOException {
        return new String(content.head(), decoding.charset()).replace("\uFEFF", "");
    }

    public boolean fitsInSample() throws IOException {
        return content.fitsInHead();
    }

    private String start() throws IOException {
        String text = sampleText().trim();
        if (text.isEmpty() && !fitsInSample()) {
            throw new BadFileException(
                    "The file's first megabyte holds nothing but blanks. Check the export that made it.");
        }
        return text.substring(0, Math.min(text.length(), 4096));
    }

    private static FileFormat detect(String start, String ending) throws BadFileException {
        if (HTML.matcher(start).lookingAt()) {
            throw new BadFileException(
                    "The file is a web page, not data; a download may have failed. Export the data as CSV, JSON, XML or .xlsx.");
        }
        if (ending.equals("jsonl") || ending.equals("ndjson")) {
            return start.contains("{") ? FileFormat.JSONL : refuse(ending);
        }
        if (JSON.matcher(start).lookingAt()) {
            return FileFormat.JSON;
        }
        if (XML.matcher(start).lookingAt()) {
            return FileFormat.XML;
        }
        return switch (ending) {
            case "json" -> start.startsWith("[") || start.contains("{") ? FileFormat.JSON : refuse(ending);
            case "xml" -> start.startsWith("<") ? FileFormat.XML : refuse(ending);
            case "tsv" -> FileFormat.TSV;
            default -> FileFormat.CSV;
        };
    }

    private static FileFormat refuse(String ending) throws BadFileException {
        throw new BadFileException(
                "The file is named ." + ending + " but does not hold " + (ending.equals("xml") ? "XML" : "JSON objects")
                        + ". Give it the ending that fits it, or set the file option format.");
    }
}
