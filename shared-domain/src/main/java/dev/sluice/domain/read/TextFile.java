package dev.sluice.domain.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.regex.Pattern;

/** A file of text, whose start shows what format it is in. */
final class TextFile {
    private static final Pattern JSON = Pattern.compile("\\{\\s*(\"|}|$)|\\[\\s*(\\{|]\\s*$)");
    private static final Pattern XML = Pattern.compile("<\\?xml|<!--|<!DOCTYPE|<[\\p{L}_][^<>]*>\\s*<");
    private static final Pattern HTML = Pattern.compile("(?i)<!DOCTYPE html|<html[ >]");

    private final Content content;
    private final Decoding decoding;

    private TextFile(Content content, Decoding decoding) {
        this.content = content;
        this.decoding = decoding;
    }

    static Table open(Content content, ReadPlan plan) throws IOException {
        var file = new TextFile(content, Decoding.of(content, plan.options().encoding()));
        String start = file.start();
        if (start.isEmpty()) {
            throw new BadFile("The file is empty. Check the export that made it.");
        }
        FileFormat given = plan.options().format();
        FileFormat format = given == null ? detect(start, FileNames.ending(content.name())) : given;
        FileOptions found = plan.options().asText(format, file.decoding.name());
        return switch (format) {
            case CSV, TSV, XLSX -> CsvLayout.find(file, found, plan);
            case JSON, JSONL -> JsonLayout.find(file, found, plan);
            case XML -> XmlLayout.find(file, found, plan);
        };
    }

    /** All of the text. */
    Text text() throws IOException {
        return new Text(content.open(), decoding);
    }

    /** The text that detection looks at. Unless {@link #isSmall}, it may stop anywhere. */
    Text sample() throws IOException {
        return new Text(new ByteArrayInputStream(content.head()), decoding);
    }

    String sampleText() throws IOException {
        return new String(content.head(), decoding.charset()).replace("\uFEFF", "");
    }

    boolean isSmall() throws IOException {
        return content.isSmall();
    }

    private String start() throws IOException {
        String text = sampleText().trim();
        if (text.isEmpty() && !isSmall()) {
            throw new BadFile("The file's first megabyte holds nothing but blanks. Check the export that made it.");
        }
        return text.substring(0, Math.min(text.length(), 4096));
    }

    private static FileFormat detect(String start, String ending) throws BadFile {
        if (HTML.matcher(start).lookingAt()) {
            throw new BadFile(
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

    private static FileFormat refuse(String ending) throws BadFile {
        throw new BadFile(
                "The file is named ." + ending + " but does not hold " + (ending.equals("xml") ? "XML" : "JSON objects")
                        + ". Give it the ending that fits it, or set the file option format.");
    }
}
