package dev.sluice.runtime.source.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.sluice.domain.api.source.SourceApi.SourceSample;
import dev.sluice.domain.format.io.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Takes a small file whole, and of a large text file the first records, as a file that is well-formed by itself. */
final class FileSampler {
    static final int MOST_BYTES = 4 << 20;

    private static final Set<String> TABLES = Set.of("csv", "tsv");
    private static final Pattern JSON_TOKEN =
            Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"?|(?<open>[\\[{])|(?<close>[]}])");
    private static final Pattern XML_TOKEN = Pattern.compile("(?s)<!--.*?(?:-->|\\z)|<!\\[CDATA\\[.*?(?:]]>|\\z)"
            + "|(?<close></[^<>]++>)|<(?<open>[^\\s<>/!?]++)(?:[^<>\"']++|\"[^\"<]*+\"|'[^'<]*+')*+>");
    private static final Pattern MARKUP_START = Pattern.compile("(?:\uFEFF|\u00EF\u00BB\u00BF)?\\s*+([<\\[{])");

    private FileSampler() {}

    /** Empty if the file is large and cannot be cut. */
    static Optional<SourceSample> sample(FileAccess access, FileInfo file) throws IOException {
        String name = file.name();
        boolean unpack = file.size() > MOST_BYTES && FileNames.extension(name).equals("gz");
        byte[] start;
        try (InputStream stored = access.open(file);
                InputStream in = unpack ? new GZIPInputStream(stored) : stored) {
            start = in.readNBytes(MOST_BYTES + 1);
        }
        String shown = unpack ? name.substring(0, name.lastIndexOf('.')) : name;
        return (start.length <= MOST_BYTES ? Optional.of(start) : cut(shown, Arrays.copyOf(start, MOST_BYTES)))
                .map(bytes -> new SourceSample(shown, Base64.getEncoder().encodeToString(bytes)));
    }

    static Optional<byte[]> cut(String name, byte[] start) {
        // ISO 8859-1 keeps the bytes of every encoding that extends ASCII.
        Charset charset = start[0] == (byte) 0xFF && start[1] == (byte) 0xFE
                ? UTF_16LE
                : start[0] == (byte) 0xFE && start[1] == (byte) 0xFF ? UTF_16BE : ISO_8859_1;
        String text = new String(start, charset);
        if (text.indexOf(0) >= 0) {
            return Optional.empty();
        }
        Matcher markup = MARKUP_START.matcher(text);
        String records = markup.lookingAt() && !TABLES.contains(FileNames.extension(name))
                ? wholeElements(text, markup.group(1).equals("<") ? XML_TOKEN : JSON_TOKEN)
                : wholeLines(text);
        return records.isEmpty() ? Optional.empty() : Optional.of(records.getBytes(charset));
    }

    /** A line end within a quoted cell ends no record. A quote opens a cell only at the cell's start. */
    private static String wholeLines(String text) {
        int end = 0;
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"') {
                quoted = !quoted && (at == 0 || ",;\t|\r\n\"".indexOf(text.charAt(at - 1)) >= 0);
            } else if (!quoted && (c == '\n' || c == '\r')) {
                end = at + 1;
            }
        }
        return text.substring(0, end);
    }

    /** Cuts after the last of the outermost elements that end in the second half, and closes those around it. */
    private static String wholeElements(String text, Pattern tokens) {
        List<String> closers = new ArrayList<>();
        int end = 0;
        int depthAtEnd = Integer.MAX_VALUE;
        for (Matcher token = tokens.matcher(text); token.find(); ) {
            String opened = token.group("open");
            if (opened != null && !token.group().endsWith("/>")) {
                closers.add(opened.equals("[") ? "]" : opened.equals("{") ? "}" : "</" + opened + ">");
                continue;
            }
            if (token.group("close") != null && !closers.isEmpty()) {
                closers.removeLast();
            } else if (opened == null) {
                continue;
            }
            if (token.end() > text.length() / 2 && closers.size() <= depthAtEnd) {
                end = token.end();
                depthAtEnd = closers.size();
            }
        }
        return end == 0
                ? ""
                : text.substring(0, end)
                        + String.join("", closers.subList(0, depthAtEnd).reversed()) + "\n";
    }
}
