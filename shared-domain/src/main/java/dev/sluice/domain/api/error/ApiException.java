package dev.sluice.domain.api.error;

import dev.sluice.domain.model.spec.Flaw;
import java.util.List;

/** A refused request. Features throw it, the server sends it, and the client rethrows it. Its message is for people. */
public class ApiException extends RuntimeException {
    private final ErrorCode code;
    private final List<Flaw> flaws;

    public ApiException(ErrorCode code, String message) {
        this(code, message, List.of());
    }

    public ApiException(ErrorCode code, String message, List<Flaw> flaws) {
        super(message);
        this.code = code;
        this.flaws = List.copyOf(flaws);
    }

    public static ApiException invalid(String message) {
        return new ApiException(ErrorCode.VALIDATION_ERROR, message);
    }

    public static ApiException notFound(String message) {
        return new ApiException(ErrorCode.NOT_FOUND, message);
    }

    public static ApiException conflict(String message) {
        return new ApiException(ErrorCode.CONFLICT, message);
    }

    public ErrorCode code() {
        return code;
    }

    public List<Flaw> flaws() {
        return flaws;
    }

    public ApiError body() {
        return new ApiError(String.valueOf(getMessage()), code, flaws.isEmpty() ? null : flaws);
    }
}
