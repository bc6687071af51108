package dev.sluice.domain.format.io;

/** A file can be read in two ways. The reason names the option that settles it. */
public final class AmbiguousFileException extends BadFileException {
    public AmbiguousFileException(String reason) {
        super(reason);
    }
}
