package dev.sluice.domain.format.io;

import java.io.IOException;
import java.io.InputStream;

/** The source's bytes. Its failures are marked, so that none is taken for damage after passing through a decompressor. */
public final class SourceStream extends WatchedStream {
    private final long size;

    static final class Failure extends IOException {
        Failure(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    public SourceStream(FileSource source) throws IOException {
        super(open(source));
        size = source.size();
    }

    private static InputStream open(FileSource source) throws Failure {
        try {
            return source.open();
        } catch (IOException e) {
            throw new Failure(e);
        }
    }

    @Override
    public void passed(long total, boolean ended) throws Failure {
        if (ended && total < size) {
            throw new Failure(new IOException("The store gave " + total + " of the file's " + size + " bytes"));
        }
    }

    @Override
    public IOException explain(IOException complaint) {
        return new Failure(complaint);
    }
}
