package dev.sluice.domain.format.io;

import java.io.IOException;
import java.io.InputStream;

/** A stored or local file. Readers may open it several times, and must find the same bytes each time. */
public interface FileSource {
    /** The name, whose extension hints at the format. It is never used as a local path. */
    String name();

    long size();

    /** An {@link IOException} from here or from the stream means that the store failed, not that the file is bad. */
    InputStream open() throws IOException;
}
