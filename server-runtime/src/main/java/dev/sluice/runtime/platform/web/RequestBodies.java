package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.runtime.platform.limits.RequestGuard;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Reads request bodies within a bound. */
public final class RequestBodies {
    private static final int MIB = 1 << 20;
    private static final int UNPACKED_AT_ONCE = 64 << 10;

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

    /** Unpacks a gzipped body. The limit holds for its packed and for its unpacked size. */
    public static byte[] gunzipped(Context http, int limitMib) {
        var body = new ByteArrayOutputStream();
        // The JDK's reader would silently drop what follows a damaged header of a later member.
        try (var in = GzipCompressorInputStream.builder()
                .setByteArray(bytes(http, limitMib))
                .setDecompressConcatenated(true)
                .get()) {
            for (byte[] part = in.readNBytes(UNPACKED_AT_ONCE);
                    part.length > 0;
                    part = in.readNBytes(UNPACKED_AT_ONCE)) {
                if (body.size() + part.length > limitMib * MIB) {
                    throw new ApiException(
                            ErrorCode.TOO_LARGE,
                            "The request is larger than " + limitMib + " MiB when unpacked. Send less at once.");
                }
                reserve(http, part.length);
                body.writeBytes(part);
            }
        } catch (IOException e) {
            throw ApiException.invalid(
                    "The request's body is not gzip, or is damaged. Pack it with gzip, and send it again.");
        }
        return body.toByteArray();
    }

    /** Counts bytes that are made from a body towards the limit on large bodies in memory, and refuses beyond it. */
    public static void reserve(Context http, long bytes) {
        if (!RequestGuard.reserve(http.req(), bytes)) {
            throw new ApiException(ErrorCode.SERVICE_ERROR, "The request has been refused.");
        }
    }

    /** Refuses a body that has this many objects and lists, if they are too many. */
    public static void requireFewContainers(int containers) {
        if (containers > MAX_CONTAINERS) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE, "The request holds more than a million objects and lists. Send less at once.");
        }
    }

    public static ObjectNode object(byte[] body) {
        if (body.length > 2 * MAX_CONTAINERS) {
            requireFewContainers(containers(body));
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

    /** Counts the objects and lists in JSON text, no further than just past the limit. */
    public static int containers(byte[] body) {
        int containers = 0;
        try (JsonParser parser = Json.MAPPER.createParser(body)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isStructStart() && ++containers > MAX_CONTAINERS) {
                    break;
                }
            }
            return containers;
        } catch (IOException e) {
            // The real parse stops at the same place, and reports the error.
            return containers;
        }
    }
}
