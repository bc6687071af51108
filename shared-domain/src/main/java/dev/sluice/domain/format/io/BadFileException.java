package dev.sluice.domain.format.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;

/** The file is at fault, not the store. It is an {@link IOException} so that it can pass through streams. */
public class BadFileException extends IOException {
    private final String reason;

    public BadFileException(String reason) {
        super(reason);
        this.reason = reason;
    }

    /** Whole sentences: the cause and the way out. */
    public final String reason() {
        return reason;
    }

    /** What a library's complaint amounts to: the failure that passed through it, or else damage to the {@code thing}. */
    public static IOException from(Exception complaint, String thing) {
        boolean ended = false;
        // An interrupt closes the channel to a spooled file, which says nothing about the file.
        for (Throwable cause = complaint; cause != null; cause = cause.getCause()) {
            if (cause instanceof BadFileException
                    || cause instanceof SourceStream.Failure
                    || cause instanceof ClosedChannelException) {
                return (IOException) cause;
            }
            ended |= cause instanceof EOFException
                    || String.valueOf(cause.getMessage()).contains("Truncated");
        }
        return ended ? new TruncatedFileException(thing) : damaged(thing);
    }

    public static BadFileException empty(String subject) {
        return new BadFileException("The " + subject + " is empty. Check the export that made it.");
    }

    public static BadFileException damaged(String thing) {
        return new BadFileException("The " + thing + " is damaged. Make it again from its source and send that.");
    }
}
