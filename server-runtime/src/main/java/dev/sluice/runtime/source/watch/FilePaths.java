package dev.sluice.runtime.source.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/**
 * Absolute paths as text, with {@code /} between folders. A name on disk is any bytes. Each byte that is not UTF-8 is
 * kept as a lone surrogate, as in Python's PEP 383, so that the file can still be opened.
 */
public final class FilePaths {
    private static final int ESCAPE = 0xDC00;
    private static final Charset LIKELIEST_LEGACY = Charset.forName("windows-1252");

    private FilePaths() {}

    public static String fromBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        CharsetDecoder decoder = UTF_8.newDecoder();
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (ESCAPE + Byte.toUnsignedInt(in.get())));
        }
        return out.flip().toString();
    }

    public static byte[] toBytes(String path) {
        if (path.codePoints().noneMatch(FilePaths::isEscape)) {
            return path.getBytes(UTF_8);
        }
        var bytes = new ByteArrayOutputStream();
        path.codePoints()
                .forEach(c -> bytes.writeBytes(
                        isEscape(c) ? escapedByte(c) : Character.toString(c).getBytes(UTF_8)));
        return bytes.toByteArray();
    }

    public static String child(String folder, String name) {
        return folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    /** The path for people: well-formed, and with no control character. */
    static String readable(String path) {
        var text = new StringBuilder(path.length());
        path.codePoints()
                .map(c -> isEscape(c) ? new String(escapedByte(c), LIKELIEST_LEGACY).charAt(0) : c)
                .forEach(c -> text.appendCodePoint(Character.isISOControl(c) ? '_' : c));
        return text.toString();
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    static boolean isBelow(String path, String folder) {
        return path.startsWith(child(folder, ""));
    }

    /** {@code path} must lie below {@code folder}. */
    static String relative(String path, String folder) {
        return path.substring(child(folder, "").length());
    }

    private static boolean isEscape(int c) {
        return c >= ESCAPE && c <= ESCAPE + 0xFF;
    }

    private static byte[] escapedByte(int c) {
        return new byte[] {(byte) (c - ESCAPE)};
    }
}
