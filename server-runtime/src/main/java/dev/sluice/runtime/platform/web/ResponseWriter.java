package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.InvalidSpecException;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Optional;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes responses, and turns exceptions into error responses. */
final class ResponseWriter {
    private static final Logger LOG = LoggerFactory.getLogger(ResponseWriter.class);
    private static final String RETRY_SECONDS = "5";

    private ResponseWriter() {}

    static void json(Context http, Object body) {
        http.contentType("application/json").result(Json.bytes(body));
    }

    static void stream(Context http, Routes.Download download) {
        http.contentType(download.contentType());
        try {
            download.body().writeTo(http.res().getOutputStream());
        } catch (IOException | RuntimeException e) {
            LOG.warn("The reply to {} broke off", http.path(), e);
            ServletContextRequest.getServletContextRequest(http.req())
                    .getServletChannel()
                    .abort(e);
        }
    }

    static void refuse(Context http, Exception cause) {
        ApiException refusal = explain(http, cause);
        if (refusal.code() == ErrorCode.BACKLOG_FULL || refusal.code() == ErrorCode.SERVICE_ERROR) {
            http.header("Retry-After", RETRY_SECONDS);
        }
        json(http.status(refusal.code().status()), refusal.body());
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
