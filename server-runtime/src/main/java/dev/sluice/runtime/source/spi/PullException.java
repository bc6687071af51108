package dev.sluice.runtime.source.spi;

import dev.sluice.domain.target.Finding;

/** A source could not be read. The message is for people: it names the cause and the way out, and holds no secret. */
public final class PullException extends Exception {
    private static final long serialVersionUID = 1L;

    public PullException(String message) {
        super(message);
    }

    public Finding finding() {
        return new Finding(Finding.Level.FAULT, String.valueOf(getMessage()));
    }
}
