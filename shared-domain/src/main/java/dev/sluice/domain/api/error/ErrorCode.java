package dev.sluice.domain.api.error;

/** The stable reasons for which the runtime refuses a request, with their HTTP statuses. */
public enum ErrorCode {
    VALIDATION_ERROR(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    CONFLICT(409),
    TOO_LARGE(413),
    IDEMPOTENCY_MISMATCH(422),
    BACKLOG_FULL(429),
    TOO_MANY_ATTEMPTS(429),
    INTERNAL_ERROR(500),
    SERVICE_ERROR(503);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }
}
