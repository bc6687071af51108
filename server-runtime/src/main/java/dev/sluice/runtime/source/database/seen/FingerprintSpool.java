package dev.sluice.runtime.source.database.seen;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The fingerprints of the rows that a pull reads. They wait in a temporary file until it is known which must be kept. */
public final class FingerprintSpool implements Closeable {
    private final FileChannel file;
    private final DataOutputStream out;
    private long size;

    public FingerprintSpool() throws IOException {
        file = temporaryFile();
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
    }

    /** {@code position} is the row's cursor value. A row with none is always kept. */
    public void add(Fingerprint row, @Nullable BigDecimal position) throws IOException {
        // Rounding keeps the order of positions, so at worst a few more rows are kept.
        out.writeDouble(position == null ? Double.POSITIVE_INFINITY : position.doubleValue());
        out.writeLong(row.identity());
        out.writeLong(row.content());
        size++;
    }

    public long size() {
        return size;
    }

    /** Gives the fingerprints from the position {@code least} on. Nothing may be added afterwards. */
    void forEachFrom(@Nullable BigDecimal least, Consumer<Fingerprint> kept) throws IOException {
        out.flush();
        double bound = least == null ? Double.NEGATIVE_INFINITY : least.doubleValue();
        var in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
        for (long i = 0; i < size; i++) {
            double position = in.readDouble();
            var row = new Fingerprint(in.readLong(), in.readLong());
            if (position >= bound) {
                kept.accept(row);
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    static FileChannel temporaryFile() throws IOException {
        return FileChannel.open(
                Files.createTempFile("sluice-rows-", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
