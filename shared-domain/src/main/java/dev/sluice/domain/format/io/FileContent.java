package dev.sluice.domain.format.io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Bytes that can be read again and again. A small file is fetched only once. */
public final class FileContent {
    private final String name;
    private final IOSupplier<InputStream> bytes;
    private byte @Nullable [] head;
    private boolean whole;
    private volatile long position;

    public FileContent(String name, IOSupplier<InputStream> bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public String name() {
        return name;
    }

    /** The first {@link ReadLimits#SAMPLE_BYTES}. Damage among them ends them early, and meets whoever reads on. */
    public byte[] head() throws IOException {
        if (head == null) {
            var start = new ByteArrayOutputStream();
            try (InputStream in = bytes.get()) {
                byte[] chunk = new byte[16 << 10];
                int read = 0;
                while (start.size() < ReadLimits.SAMPLE_BYTES
                        && (read = in.read(chunk, 0, Math.min(chunk.length, ReadLimits.SAMPLE_BYTES - start.size())))
                                >= 0) {
                    start.write(chunk, 0, read);
                }
                whole = read < 0;
            } catch (BadFileException e) {
                if (start.size() == 0) {
                    throw e;
                }
            }
            head = start.toByteArray();
        }
        return head;
    }

    /** The first bytes as text. ISO 8859-1 gives one character for each byte, which suits magic numbers. */
    public String start(int length, Charset charset) throws IOException {
        return new String(head(), 0, Math.min(head().length, length), charset);
    }

    /** Whether {@link #head} is all there is. */
    public boolean fitsInHead() throws IOException {
        head();
        return whole;
    }

    public InputStream open() throws IOException {
        return new WatchedStream(fitsInHead() ? new ByteArrayInputStream(head()) : bytes.get()) {
            @Override
            public void passed(long total, boolean ended) {
                position = total;
            }
        };
    }

    /** How far the latest stream has got. */
    public long position() {
        return position;
    }

    public Path spool(ResourceScope resources) throws IOException {
        Path file = resources.temporaryFile();
        try (InputStream in = open();
                OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        }
        return file;
    }
}
