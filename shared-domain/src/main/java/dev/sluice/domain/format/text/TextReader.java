package dev.sluice.domain.format.text;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.ReadLimits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters, with the line and column of the next one. Bytes that are not text come out as {@link #BAD}, so
 * they cost one row. Damage comes out as an early end, and {@link #throwIfDamaged} then throws it.
 */
public final class TextReader implements Closeable {
    /** A code point that Unicode sets aside for a program's own use. */
    public static final char BAD = '\uFDD8';

    /** Marks lost text in an unreadable row. A replay is refused until a person has replaced it. */
    public static final char REPLACEMENT = '\uFFFD';

    public static final int END = -1;

    private static final int BUFFER = 1 << 15;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
    private final char[] chars = new char[BUFFER];
    private final boolean open;
    private int at;
    private int filled;
    private boolean drained;
    private boolean atStart = true;
    private long multibyte;
    private long western;
    private long line = 1;
    private long column;
    private boolean indenting = true;
    private boolean afterReturn;
    private @Nullable BadFileException damage;

    public TextReader(InputStream in, TextEncoding decoding) {
        this.in = in;
        this.decoder = decoding.charset().newDecoder();
        this.open = decoding.open();
    }

    public long line() {
        return line;
    }

    public long column() {
        return column;
    }

    /** Whether nothing but white space lies between the start of the line and here. */
    public boolean isInIndent() {
        return indenting;
    }

    public int peek() throws IOException {
        return at < filled || fill() ? chars[at] : END;
    }

    public int read() throws IOException {
        int c = peek();
        if (c == END) {
            return END;
        }
        at++;
        if (c == '\r' || c == '\n') {
            line += c == '\n' && afterReturn ? 0 : 1;
            column = 0;
            indenting = true;
        } else {
            column++;
            indenting &= c <= ' ';
        }
        afterReturn = c == '\r';
        return c;
    }

    /** The next line, cut off just past the limit for a record; null at the end. {@link #lineEnd} must follow. */
    @Nullable
    public String restOfLine() throws IOException {
        StringBuilder start = null;
        while (at < filled || fill()) {
            int from = at;
            int to = from;
            while (to < filled && chars[to] != '\n' && chars[to] != '\r') {
                to++;
            }
            at = to;
            if (start == null && to < filled) {
                return new String(chars, from, to - from);
            }
            start = start == null ? new StringBuilder() : start;
            start.append(chars, from, Math.min(to - from, ReadLimits.RECORD_CHARS + 1 - start.length()));
            if (to < filled) {
                break;
            }
        }
        return start == null ? null : start.toString();
    }

    /** Takes the line end as it is written; empty at the end of the text. */
    public String lineEnd() throws IOException {
        afterReturn = false;
        int c = read();
        if (c == '\r' && peek() == '\n') {
            read();
            return "\r\n";
        }
        return c == END ? "" : c == '\r' ? "\r" : "\n";
    }

    /** Whether the end that was reached is not the file's own. */
    public boolean isDamaged() {
        return damage != null;
    }

    /** To be called at the end. */
    public void throwIfDamaged() throws BadFileException {
        if (damage != null) {
            throw damage;
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        CharBuffer out = CharBuffer.wrap(chars);
        while (out.position() == 0 && (bytes.hasRemaining() || !drained)) {
            int before = bytes.position();
            CoderResult result = decoder.decode(bytes, out, drained);
            multibyte += bytes.position() - before - out.position();
            if (out.position() == 0 && result.isError()) {
                undecodable(result.length(), out);
            } else if (out.position() == 0 && !drained) {
                fetch();
            }
        }
        filled = out.position();
        at = atStart && filled > 0 && chars[0] == '\uFEFF' ? 1 : 0;
        atStart = false;
        return at < filled || (filled > 0 && fill());
    }

    /** While the encoding is open, whichever of the two has been seen more often is believed. */
    private void undecodable(int length, CharBuffer out) {
        if (open && western >= multibyte) {
            western++;
            char c = new String(new byte[] {bytes.get()}, TextEncoding.WESTERN).charAt(0);
            out.put(c == REPLACEMENT ? BAD : c);
        } else {
            bytes.position(bytes.position() + length);
            out.put(BAD);
        }
    }

    private void fetch() throws IOException {
        bytes.compact();
        try {
            int read = in.read(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
            drained = read < 0;
            bytes.position(bytes.position() + Math.max(0, read));
        } catch (BadFileException e) {
            damage = e;
            drained = true;
        }
        bytes.flip();
    }
}
