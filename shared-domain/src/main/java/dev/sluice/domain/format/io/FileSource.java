package dev.sluice.domain.format.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import org.apache.commons.io.function.IOSupplier;

/** A stored or local file. Readers may open it several times, and must find the same bytes each time. */
public interface FileSource {
    static FileSource of(String name, byte[] bytes) {
        return of(name, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    static FileSource of(String name, long size, IOSupplier<InputStream> bytes) {
        return new FileSource() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public long size() {
                return size;
            }

            @Override
            public InputStream open() throws IOException {
                return bytes.get();
            }
        };
    }

    /** The name, whose extension hints at the format. It is never used as a local path. */
    String name();

    long size();

    /** When the file was stored, so that a retry judges its two-digit years as the first try did. A local one is new. */
    default Instant arrived() {
        return Instant.now();
    }

    /** An {@link IOException} from here or from the stream means that the store failed, not that the file is bad. */
    InputStream open() throws IOException;
}
