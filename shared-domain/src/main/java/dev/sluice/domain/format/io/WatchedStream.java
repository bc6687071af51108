package dev.sluice.domain.format.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;

/** Tells a listener of every read, skipped bytes included, and translates the failures of the stream below it. */
public final class WatchedStream extends InputStream {
    private final InputStream in;
    private final Listener listener;
    private final UnaryOperator<IOException> translate;
    private long count;

    public interface Listener {
        Listener NONE = (_, _) -> {};

        /** {@code total} counts the bytes read so far. What this throws is not translated. */
        void afterRead(long total, boolean ended) throws IOException;
    }

    public WatchedStream(InputStream in, Listener listener) {
        this(in, UnaryOperator.identity(), listener);
    }

    public WatchedStream(InputStream in, UnaryOperator<IOException> translate, Listener listener) {
        this.in = in;
        this.translate = translate;
        this.listener = listener;
    }

    public long count() {
        return count;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read;
        try {
            read = in.read(bytes, offset, length);
        } catch (IOException e) {
            throw translate.apply(e);
        }
        count += Math.max(0, read);
        listener.afterRead(count, read < 0);
        return read;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
