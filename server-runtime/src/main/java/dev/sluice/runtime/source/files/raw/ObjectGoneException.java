package dev.sluice.runtime.source.files.raw;

import java.io.IOException;

/** The version was deleted, or replaced in a bucket without versions. Trying again will not help. */
public final class ObjectGoneException extends IOException {
    ObjectGoneException() {
        super("The object was deleted or replaced before it could be read. Upload it again.");
    }

    /** What to tell a person, if this is what lies behind a failure to read. Any other failure is thrown again. */
    public static String reasonBehind(IOException failure) throws IOException {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ObjectGoneException) {
                return String.valueOf(cause.getMessage());
            }
        }
        throw failure;
    }
}
