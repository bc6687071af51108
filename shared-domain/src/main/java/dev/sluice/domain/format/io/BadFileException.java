package dev.sluice.domain.format.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;

/** The file is at fault, not the store. This extends {@link IOException} so that it can pass through streams. */
public class BadFileException extends IOException {

    public BadFileException(String reason) {
        super(reason);
    }

    /** The cause and the remedy, in whole sentences. */
    public final String reason() {
        return String.valueOf(getMessage());
    }

    /**
     * Translates a library's exception. If one of Sluice's own failures caused it, that is returned. Otherwise the
     * {@code subject}, such as "zip archive", is truncated or damaged.
     */
    public static IOException from(Exception failure, String subject) {
        boolean truncated = false;
        // An interrupt closes the channel to a spooled file, which says nothing about the file.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof BadFileException
                    || cause instanceof FileContent.StoreException
                    || cause instanceof ClosedChannelException) {
                return (IOException) cause;
            }
            truncated |= cause instanceof EOFException
                    || String.valueOf(cause.getMessage()).contains("Truncated");
        }
        return truncated ? new TruncatedFileException(subject) : damaged(subject);
    }

    public static BadFileException empty(String subject) {
        return new BadFileException("The " + subject + " is empty. Check the export that made it.");
    }

    public static BadFileException damaged(String subject) {
        return new BadFileException("The " + subject + " is damaged. Make it again from its source and send that.");
    }
}
