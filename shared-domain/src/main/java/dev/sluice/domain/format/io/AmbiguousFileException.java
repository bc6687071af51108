package dev.sluice.domain.format.io;

/** A file can be read in two ways, and a setting would say which. */
public final class AmbiguousFileException extends BadFileException {
    public AmbiguousFileException(String reason) {
        super(reason);
    }
}
