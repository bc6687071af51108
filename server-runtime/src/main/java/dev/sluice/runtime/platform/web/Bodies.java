package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import io.javalin.http.Context;
import java.io.IOException;

/** Reads request bodies within a bound. */
public final class Bodies {
    private static final int MIB = 1 << 20;

    private Bodies() {}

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
        try {
            if (Json.parse(body) instanceof ObjectNode object) {
                return object;
            }
        } catch (MalformedJsonException e) {
            throw ApiException.invalid("The request's body is not JSON: " + e.getMessage());
        }
        throw ApiException.invalid("The request's body must be a JSON object.");
    }
}
