package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.limits.RequestGuard;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes responses, and turns exceptions into error responses. */
final class ResponseWriter {
    private static final Logger LOG = LoggerFactory.getLogger(ResponseWriter.class);
    private static final String RETRY_SECONDS = "5";
    private static final long MAX_DISCARDED_BYTES = 256L << 20;

    private ResponseWriter() {}

    static void json(Context http, Object body) {
        http.contentType("application/json").result(Json.bytes(body));
    }

    static void stream(Context http, Routes.Download download) {
        http.contentType(download.contentType());
        try {
            download.body().writeTo(http.res().getOutputStream());
        } catch (IOException | RuntimeException e) {
            if (e instanceof ApiException refusal && !http.res().isCommitted()) {
                // Nothing has been sent, so the client can still be told why.
                http.res().resetBuffer();
                throw refusal;
            }
            LOG.warn("The reply to {} broke off", http.path(), e);
            ServletContextRequest.getServletContextRequest(http.req())
                    .getServletChannel()
                    .abort(e);
        }
    }

    static void refuse(Context http, Exception cause, DiskSpace disk) {
        ApiException refusal = explain(http, cause);
        if (refusal.code() == ErrorCode.SERVICE_ERROR || refusal.code() == ErrorCode.INTERNAL_ERROR) {
            refusal = new ApiException(refusal.code(), disk.explain(String.valueOf(refusal.getMessage())));
        }
        if (refusal.code() == ErrorCode.BACKLOG_FULL || refusal.code() == ErrorCode.SERVICE_ERROR) {
            http.header("Retry-After", RETRY_SECONDS);
        }
        byte[] body = Json.bytes(refusal.body());
        http.status(refusal.code().status()).contentType("application/json");
        http.res().setContentLength(body.length);
        try {
            http.res().getOutputStream().write(body);
            http.res().flushBuffer();
            discardRequestBody(http);
        } catch (IOException e) {
            LOG.debug("The client of {} went away while it was refused", http.path(), e);
        }
    }

    /**
     * Closing a connection with input unread resets it. A client that sends its whole body before it reads would then
     * see a broken connection in place of the refusal.
     */
    private static void discardRequestBody(Context http) throws IOException {
        if (http.req().getContentLengthLong() <= MAX_DISCARDED_BYTES) {
            IOUtils.skip(RequestGuard.streamedBody(http.req()), MAX_DISCARDED_BYTES);
        }
    }

    private static ApiException explain(Context http, Exception cause) {
        if (cause instanceof ApiException refusal) {
            return refusal;
        }
        if (cause instanceof InvalidSpecException flawed) {
            return new ApiException(ErrorCode.VALIDATION_ERROR, String.valueOf(flawed.getMessage()), flawed.flaws());
        }
        Optional<String> service = OutageClassifier.unavailableService(cause);
        if (service.isPresent()) {
            LOG.warn("{} {}: {} does not answer", http.method(), http.path(), service.get());
            return new ApiException(
                    ErrorCode.SERVICE_ERROR, service.get() + " does not answer just now. Try again in a moment.");
        }
        LOG.error("{} {} failed", http.method(), http.path(), cause);
        return new ApiException(ErrorCode.INTERNAL_ERROR, "Sluice met an unexpected fault. Its log has the details.");
    }
}
