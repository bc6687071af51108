package dev.sluice.desktop.ui.work;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Why a background task failed. The message is shown to the user; the cause decides what to offer them next. */
public record TaskError(String message, Throwable cause) {
    public static TaskError of(Throwable failure) {
        Throwable cause = failure instanceof UncheckedIOException io && io.getCause() != null ? io.getCause() : failure;
        return new TaskError(describe(cause), cause);
    }

    public boolean is(ErrorCode code) {
        return cause instanceof ApiException refusal && refusal.code() == code;
    }

    /** Whether the same request may succeed later with nobody changing anything. */
    public boolean isTransient() {
        return is(ErrorCode.SERVICE_ERROR) || is(ErrorCode.BACKLOG_FULL);
    }

    public List<Flaw> flaws() {
        return switch (cause) {
            case ApiException refusal -> refusal.flaws();
            case InvalidSpecException flawed -> flawed.flaws();
            default -> List.of();
        };
    }

    boolean isDefect() {
        return isDefect(cause);
    }

    private static boolean isDefect(Throwable cause) {
        return cause instanceof Error
                || (cause instanceof RuntimeException
                        && !(cause instanceof ApiException || cause instanceof InvalidSpecException));
    }

    private static String describe(Throwable cause) {
        return switch (cause) {
            case NoSuchFileException gone -> gone.getFile() + " is not there. It may have been moved or deleted.";
            case AccessDeniedException denied -> "You have no permission to use " + denied.getFile() + ".";
            default ->
                isDefect(cause) || cause.getMessage() == null
                        ? "Something went wrong in the console. Try again; if it persists, report the console's log."
                        : cause.getMessage();
        };
    }
}
