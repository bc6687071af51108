package dev.sluice.runtime.source.files.raw;

import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The version was deleted, or replaced in a bucket without versions. Trying again will not help. */
public final class ObjectGoneException extends IOException {
    ObjectGoneException() {
        super("The object was deleted or replaced before it could be read. Upload it again.");
    }

    /** What to tell a person, if this is what lies behind a failure to read. Any other failure is thrown again. */
    public static String reasonBehind(IOException failure) throws IOException {
        ObjectGoneException gone = ExceptionUtils.throwableOfType(failure, ObjectGoneException.class);
        if (gone == null) {
            throw failure;
        }
        return String.valueOf(gone.getMessage());
    }
}
