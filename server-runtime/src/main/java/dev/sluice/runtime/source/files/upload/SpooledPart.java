package dev.sluice.runtime.source.files.upload;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** One part of an upload in a temporary file, so that a slow link holds none of the limited memory for parts. */
final class SpooledPart implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final FileChannel file;
    private final int length;

    SpooledPart(int length) throws IOException {
        this.length = length;
        this.file = FileChannel.open(
                Files.createTempFile("sluice-part-", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** An {@link IOException} is the file's. The body's faults are refusals. */
    void fill(InputStream body) throws IOException {
        OutputStream out = Channels.newOutputStream(file);
        byte[] buffer = new byte[BUFFER_BYTES];
        long received = 0;
        for (int count = read(body, buffer); count > 0; count = read(body, buffer)) {
            received += count;
            if (received > length) {
                break;
            }
            out.write(buffer, 0, count);
        }
        if (received != length) {
            throw ApiException.invalid("This part must have exactly " + length + " bytes.");
        }
    }

    byte[] content() throws IOException {
        InputStream in = Channels.newInputStream(file.position(0));
        byte[] content = new byte[length];
        // In pieces, as the JDK keeps a native buffer as large as the largest read.
        for (int at = 0; at < length; at += BUFFER_BYTES) {
            in.readNBytes(content, at, Math.min(BUFFER_BYTES, length - at));
        }
        return content;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static int read(InputStream body, byte[] buffer) {
        try {
            return body.readNBytes(buffer, 0, buffer.length);
        } catch (IOException e) {
            throw new ApiException(ErrorCode.SERVICE_ERROR, "The part broke off on its way. Send it again.");
        }
    }
}
