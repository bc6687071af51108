package dev.sluice.domain.format.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream whose every read passes through one method, which a subclass overrides. */
public abstract class WatchedStream extends InputStream {
    private final InputStream in;
    private long count;

    public WatchedStream(InputStream in) {
        this.in = in;
    }

    /** Called after each read with the bytes passed so far. */
    public void passed(long total, boolean ended) throws IOException {}

    /** What to throw in place of the underlying stream's complaint. */
    public IOException explain(IOException complaint) {
        return complaint;
    }

    public final long count() {
        return count;
    }

    @Override
    public final int read(byte[] bytes, int offset, int length) throws IOException {
        int read;
        try {
            read = in.read(bytes, offset, length);
        } catch (IOException e) {
            throw explain(e);
        }
        count += Math.max(0, read);
        passed(count, read < 0);
        return read;
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public final void close() throws IOException {
        in.close();
    }
}
