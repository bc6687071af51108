package dev.sluice.runtime.platform;

/** Something about the machine, the home or the settings that its owner must mend. The message says how. */
public final class SetupException extends RuntimeException {
    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
