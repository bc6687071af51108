package dev.sluice.runtime.platform.limits;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Writes errors that arise outside any route in the JSON form that routes use. */
final class JettyErrorHandler implements Request.Handler {
    static void write(Response response, int status, ApiException refusal, Callback callback) {
        byte[] body = Json.bytes(refusal.body());
        response.setStatus(status);
        response.getHeaders()
                .put(HttpHeader.CONTENT_TYPE, "application/json")
                .put(HttpHeader.CONTENT_LENGTH, body.length);
        if (refusal.code() == ErrorCode.SERVICE_ERROR) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, 5);
        }
        response.write(true, ByteBuffer.wrap(body), callback);
    }

    /** Jetty has refused the request, and has set the status. */
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        ApiException refusal = switch (status) {
            case HttpStatus.URI_TOO_LONG_414, HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431 ->
                new ApiException(
                        ErrorCode.TOO_LARGE, "The request's address and headers are too long. Keep them under 8 KiB.");
            case HttpStatus.INTERNAL_SERVER_ERROR_500 ->
                new ApiException(ErrorCode.INTERNAL_ERROR, "Sluice met an unexpected fault. Its log has the details.");
            case HttpStatus.SERVICE_UNAVAILABLE_503 ->
                new ApiException(ErrorCode.SERVICE_ERROR, "Sluice is starting or stopping. Try again in a moment.");
            default ->
                ApiException.invalid("The request is not HTTP that Sluice takes (" + HttpStatus.getMessage(status)
                        + "). Check its address and headers.");
        };
        write(response, status, refusal, callback);
        return true;
    }
}
