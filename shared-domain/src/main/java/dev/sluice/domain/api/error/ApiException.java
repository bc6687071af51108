package dev.sluice.domain.api.error;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A refused request. Features throw it, the server sends it, and the client rethrows it. Its message is for people. */
public class ApiException extends RuntimeException {
    private final ErrorCode code;
    private final List<Flaw> flaws;
    private final transient @Nullable JsonNode details;

    public ApiException(ErrorCode code, String message) {
        this(code, message, List.of());
    }

    public ApiException(ErrorCode code, String message, List<Flaw> flaws) {
        this(code, message, flaws, null);
    }

    public ApiException(ErrorCode code, String message, List<Flaw> flaws, @Nullable JsonNode details) {
        super(message);
        this.details = details == null || details.isNull() ? null : details;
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

    public @Nullable JsonNode details() {
        return details;
    }

    public ApiError body() {
        return new ApiError(String.valueOf(getMessage()), code, flaws.isEmpty() ? null : flaws, details);
    }
}
