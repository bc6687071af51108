package dev.sluice.domain.format.io;

/** A file ends before it should. What came before the end is sound. */
public final class TruncatedFileException extends BadFileException {
    public TruncatedFileException(String thing) {
        super("The " + thing + " is cut short, so its end is missing. Send the whole file again.");
    }
}
