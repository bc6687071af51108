package dev.sluice.runtime.source.spi;

import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.util.Optional;

/** Where a source reports an object that it has put in the raw bucket. Thread-safe. */
public interface FileSink {
    /**
     * Returns the id of the object's run once that is on disk. A repeated call gives the same run. Empty if the object's
     * name asks for no run, or if it is a metadata file whose data has not arrived.
     */
    Optional<String> admit(ObjectVersion object);
}
