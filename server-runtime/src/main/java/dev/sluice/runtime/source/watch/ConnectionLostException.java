package dev.sluice.runtime.source.watch;

import java.io.IOException;

/** A file system is out of reach, so it is no use trying its other files. The message is for people. */
public final class ConnectionLostException extends IOException {
    private static final long serialVersionUID = 1L;

    public ConnectionLostException(String message, Throwable cause) {
        super(message, cause);
    }
}
