package dev.sluice.domain.format.archive;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.channels.FilterSeekableByteChannel;

/** Fails after a number of bytes, until the limit is lifted. The zip library keeps a whole directory in memory. */
final class ReadLimitedChannel extends FilterSeekableByteChannel<SeekableByteChannel> {
    private long remaining;

    ReadLimitedChannel(SeekableByteChannel channel, long limit) {
        super(channel);
        remaining = limit;
    }

    void liftLimit() {
        remaining = Long.MAX_VALUE;
    }

    boolean isOverLimit() {
        return remaining < 0;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (isOverLimit()) {
            throw new IOException("The limit is reached");
        }
        int read = super.read(into);
        remaining -= Math.max(0, read);
        return read;
    }
}
