package dev.sluice.runtime.auth.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/**
 * A real request for one route, and what the manual promises about it.
 *
 * @param minimumRole null for a route that is the owner's alone
 * @param request made anew after each call that was let in, as that may have used it up
 * @param allowedStatus the status of a call that is let in
 */
record RouteCase<Q>(Endpoint<Q, ?> route, Role minimumRole, Exposure exposure, Supplier<Q> request, int allowedStatus) {
    enum Exposure {
        /** The request names something of the organisation. */
        NAMED,
        /** The request names something that one uploader sent. */
        OWN,
        /** The request names the pipeline, and shows an uploader what is their own in it. */
        OWN_PART,
        /** The request names nothing, and shows what the caller may see of the organisation. */
        LIST,
        /** The answer holds nothing of any organisation. */
        NEUTRAL
    }

    record Answer(int status, String text) {}

    static String key(Endpoint<?, ?> route) {
        return route.method() + " " + route.path();
    }

    @SuppressWarnings("unchecked")
    Answer call(AdminApi api, Q asked) {
        try {
            if (route.response() == Endpoint.Bytes.class) {
                try (InputStream body = api.download((Endpoint<Q, Endpoint.Bytes>) route, asked)) {
                    return new Answer(200, new String(body.readAllBytes(), UTF_8));
                }
            }
            return new Answer(
                    200,
                    Json.text(
                            route.takesBytes()
                                    ? api.upload(route, asked, new ByteArrayInputStream(new byte[] {'x'}), 1)
                                    : api.call(route, asked)));
        } catch (ApiException e) {
            return new Answer(e.code().status(), e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
