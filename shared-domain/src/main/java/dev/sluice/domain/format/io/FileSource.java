package dev.sluice.domain.format.io;

import java.io.IOException;
import java.io.InputStream;

/** A file's bytes, wherever they lie. Readers may open it several times, and must find the same bytes each time. */
public interface FileSource {
    /** The name whose ending tells the format. It is never used as a local path. */
    String name();

    long size();

    /** An {@link IOException} from here or from the stream means that the store failed, not that the file is bad. */
    InputStream open() throws IOException;
}
