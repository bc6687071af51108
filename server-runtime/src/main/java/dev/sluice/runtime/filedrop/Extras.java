package dev.sluice.runtime.filedrop;

import dev.sluice.domain.read.FileOptions;
import dev.sluice.runtime.raw.ObjectVersion;
import org.jspecify.annotations.Nullable;

/** What an uploader gave with an object, besides its name and content. */
public record Extras(@Nullable String publisherToken, FileOptions options) {
    public static final Extras NONE = new Extras(null, FileOptions.DETECT);

    /** Thread-safe. It knows an object's extras from the moment that the object exists. */
    @FunctionalInterface
    public interface Source {
        Extras of(ObjectVersion object);
    }
}
