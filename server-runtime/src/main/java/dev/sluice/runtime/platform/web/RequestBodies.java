package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import io.javalin.http.Context;
import java.io.IOException;

/** Reads request bodies within a bound. */
public final class RequestBodies {
    private static final int MIB = 1 << 20;

    /** Limits the objects and lists in a body. An empty one takes two bytes there, and a hundred in memory. */
    private static final int MAX_CONTAINERS = 1_000_000;

    private RequestBodies() {}

    /** Refuses a body that is too large, without holding more of it than the limit. */
    public static byte[] bytes(Context http, int limitMib) {
        int limit = limitMib * MIB;
        long declared = http.req().getContentLengthLong();
        if (declared <= limit) {
            byte[] body;
            try {
                body = http.req().getInputStream().readNBytes(declared < 0 ? limit + 1 : (int) declared);
            } catch (IOException e) {
                throw ApiException.invalid("The request's body broke off. Send it again.");
            }
            if (body.length <= limit) {
                return body;
            }
        }
        throw new ApiException(
                ErrorCode.TOO_LARGE, "The request is larger than " + limitMib + " MiB. Send less at once.");
    }

    public static ObjectNode object(byte[] body) {
        if (body.length > 2 * MAX_CONTAINERS && hasTooManyContainers(body)) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE, "The request holds more than a million objects and lists. Send less at once.");
        }
        try {
            if (Json.parse(body) instanceof ObjectNode object) {
                return object;
            }
        } catch (MalformedJsonException e) {
            ApiException refusal = ApiException.invalid("The request's body is not JSON: " + e.getMessage());
            refusal.initCause(e);
            throw refusal;
        }
        throw ApiException.invalid("The request's body must be a JSON object.");
    }

    private static boolean hasTooManyContainers(byte[] body) {
        int containers = 0;
        try (JsonParser parser = Json.MAPPER.createParser(body)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isStructStart() && ++containers > MAX_CONTAINERS) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            // The real parse stops at the same place, and reports the error.
            return false;
        }
    }
}
