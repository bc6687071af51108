package dev.sluice.domain.format.text;

import dev.sluice.domain.format.io.AmbiguousFileException;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of a file, as it was given or detected.
 *
 * @param undecided whether the start was all ASCII, so that the rest may still turn out to be UTF-8 or Windows-1252
 */
public record TextEncoding(Charset charset, boolean undecided) {
    static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private static final Pattern DECLARED = Pattern.compile("<\\?xml[^>]*encoding *= *[\"']([\\w.:-]+)");

    static TextEncoding of(FileContent content, @Nullable String given) throws IOException {
        String start = content.start(4096, StandardCharsets.ISO_8859_1);
        Charset known = byByteOrderMark(start);
        if (known == null && given != null) {
            known = Charset.forName(given);
        }
        if (known == null) {
            known = byZeroBytes(start);
        }
        if (known != null) {
            return new TextEncoding(known, false);
        }
        refuseBinary(start);
        Charset declared = declared(start);
        return declared == null ? byContent(content.head(), content.fitsInHead()) : new TextEncoding(declared, false);
    }

    private static @Nullable Charset byByteOrderMark(String start) {
        if (start.startsWith("\u00EF\u00BB\u00BF")) {
            return StandardCharsets.UTF_8;
        }
        if (start.startsWith("\u00FF\u00FE")) {
            return start.startsWith("\0\0", 2) ? StandardCharsets.UTF_32LE : StandardCharsets.UTF_16LE;
        }
        if (start.startsWith("\u00FE\u00FF")) {
            return StandardCharsets.UTF_16BE;
        }
        return start.startsWith("\0\0\u00FE\u00FF") ? StandardCharsets.UTF_32BE : null;
    }

    /** In UTF-16, digits, delimiters and line ends have a zero byte, and always on the same side. */
    private static @Nullable Charset byZeroBytes(String start) {
        int[] zeros = new int[2];
        for (int i = 0; i < start.length(); i++) {
            zeros[i % 2] += start.charAt(i) == 0 ? 1 : 0;
        }
        int most = Math.max(zeros[0], zeros[1]);
        if (most < 2 || most * 8 < start.length() || Math.min(zeros[0], zeros[1]) * 4 > most) {
            return null;
        }
        return zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    }

    private static void refuseBinary(String start) throws BadFileException {
        String unpadded = start.trim();
        long controls = unpadded.chars()
                .filter(c -> c < ' ' && "\t\n\r\f\u001B\u001F\u0001".indexOf(c) < 0)
                .count();
        if (controls > 4 && controls * 20 > unpadded.length()) {
            throw new BadFileException(
                    "The file is binary, not text, and in no format that Sluice reads. Export the data as CSV, JSON, XML or .xlsx.");
        }
    }

    /**
     * The encoding in an XML declaration. A claim of Unicode is ignored, because editors keep it when they save in
     * another encoding.
     */
    private static @Nullable Charset declared(String start) {
        Matcher declaration = DECLARED.matcher(start);
        if (!declaration.lookingAt() || declaration.group(1).matches("(?i)utf.*|(us-)?ascii")) {
            return null;
        }
        try {
            Charset charset = Charset.forName(declaration.group(1));
            return charset.equals(StandardCharsets.ISO_8859_1) ? WINDOWS_1252 : charset;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static TextEncoding byContent(byte[] head, boolean whole) throws AmbiguousFileException {
        int high = 0;
        int inRuns = 0;
        for (int i = 0; i < head.length; i++) {
            if (head[i] < 0) {
                high++;
                inRuns += i >= 2 && head[i - 1] < 0 && head[i - 2] < 0 ? 1 : 0;
            }
        }
        if (high == 0 || malformed(head, whole) * 3 <= high) {
            return new TextEncoding(StandardCharsets.UTF_8, high == 0 && !whole);
        }
        // Western text has only an occasional accent. Whole words of bytes above 127 indicate another script.
        if (inRuns >= 4 && inRuns * 4 > high) {
            throw new AmbiguousFileException(
                    "The text is not UTF-8 and does not look like Windows-1252. Save the file as UTF-8, or set the file option encoding, for example to windows-1251, Shift_JIS or GBK.");
        }
        return new TextEncoding(WINDOWS_1252, false);
    }

    private static int malformed(byte[] head, boolean whole) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(head);
        CharBuffer out = CharBuffer.allocate(head.length);
        int malformed = 0;
        while (decoder.decode(in, out, whole).isError()) {
            malformed++;
            in.get();
        }
        return malformed;
    }
}
