package dev.sluice.domain.format.io;

/** A file ends too early. The part before the end is valid. */
public final class TruncatedFileException extends BadFileException {
    public TruncatedFileException(String subject) {
        super("The " + subject + " is cut short, so its end is missing. Send the whole file again.");
    }
}
