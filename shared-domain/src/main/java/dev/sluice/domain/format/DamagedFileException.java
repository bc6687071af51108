package dev.sluice.domain.format;

/**
 * A file turned out to be truncated, broken or past a limit after some of its rows. A retry would fail in the same way.
 * The other entries of an archive can still be read.
 */
public final class DamagedFileException extends Exception {

    DamagedFileException(String reason) {
        super(reason);
    }

    /** The cause and the remedy, in whole sentences. */
    public String reason() {
        return String.valueOf(getMessage());
    }
}
