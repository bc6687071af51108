package dev.sluice.runtime.source.files.raw;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The object store refused a request, or gave no answer. */
public final class ObjectStoreException extends ApiException {
    private final int status;
    private final String refusal;

    /** One request to the store. */
    @FunctionalInterface
    public interface Request<T> {
        CompletableFuture<T> send() throws MinioException;
    }

    private ObjectStoreException(String message, int status, String refusal, Throwable cause) {
        super(ErrorCode.SERVICE_ERROR, message);
        initCause(cause);
        this.status = status;
        this.refusal = refusal;
    }

    /** Waits for the answer. An interrupt ends the wait with a {@code CancellationException}. */
    public static <T> T await(Request<T> request) {
        try {
            return request.send().get();
        } catch (ExecutionException | MinioException e) {
            throw of(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The request to the object store was interrupted.");
        }
    }

    /** The HTTP status; 0 if there was no answer. */
    public int status() {
        return status;
    }

    /** Whether the store refused with one of these S3 error codes. */
    public boolean is(String... codes) {
        return List.of(codes).contains(refusal);
    }

    private static ObjectStoreException of(Exception failure) {
        ErrorResponseException refused = ExceptionUtils.throwableOfType(failure, ErrorResponseException.class);
        if (refused == null) {
            return new ObjectStoreException(
                    "The object store does not answer. Check that it is running.", 0, "", failure);
        }
        String code = String.valueOf(refused.errorResponse().code());
        return new ObjectStoreException(
                code.equals("XMinioStorageFull")
                        ? "The object store's disk is full. Free some space there."
                        : "The object store refused a request (" + code
                                + "). Check its free space and Sluice's rights.",
                refused.response().code(),
                code,
                refused);
    }
}
