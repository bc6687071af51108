package dev.sluice.domain.format.archive;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Gives only so many bytes until the limit is lifted. The zip library keeps all that it reads of a directory in memory. */
final class ReadLimitedChannel implements SeekableByteChannel {
    private final SeekableByteChannel channel;
    private long left;

    ReadLimitedChannel(SeekableByteChannel channel, long limit) {
        this.channel = channel;
        this.left = limit;
    }

    void lift() {
        left = Long.MAX_VALUE;
    }

    boolean isSpent() {
        return left < 0;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (isSpent()) {
            throw new IOException("The limit is reached");
        }
        int read = channel.read(into);
        left -= Math.max(0, read);
        return read;
    }

    @Override
    public long position() throws IOException {
        return channel.position();
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
        channel.position(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
