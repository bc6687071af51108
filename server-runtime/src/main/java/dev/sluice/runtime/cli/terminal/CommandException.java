package dev.sluice.runtime.cli.terminal;

/** Ends a command with status 1. The message names the thing, the cause and the way out. */
public final class CommandException extends RuntimeException {
    public CommandException(String message) {
        super(message);
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }
}
