package dev.sluice.runtime.platform;

/** A problem with the machine, the home or the settings that the owner must fix. The message says how. */
public final class SetupException extends RuntimeException {
    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
