package dev.sluice.domain.format;

/** A file is cut short, broken or past a limit after some rows. Trying again gives the same; other entries go on. */
public final class DamagedFileException extends Exception {
    private final String reason;

    DamagedFileException(String reason) {
        super(reason);
        this.reason = reason;
    }

    /** Whole sentences: the cause and the way out. */
    public String reason() {
        return reason;
    }
}
