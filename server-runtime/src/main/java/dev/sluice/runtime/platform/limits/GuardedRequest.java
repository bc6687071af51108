package dev.sluice.runtime.platform.limits;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.platform.health.ServiceProbe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * A request that {@link RequestGuard} can answer in its handler's place. The handler is not interrupted: it runs to its
 * end, as it would for a client that went away, and its output is then dropped.
 */
final class GuardedRequest extends Request.Wrapper {
    private final Response response;
    private final AtomicLong largeBodyBytes;
    private final long largeBodyLimit;

    private long received;
    private long reservedBytes;
    private long lagBytes;
    private boolean awaitsBody;
    private boolean writePending;
    private int idleTicks;
    private boolean replyBegun;
    private boolean refused;
    private boolean ended;

    GuardedRequest(Request request, Response response, AtomicLong largeBodyBytes, long largeBodyLimit) {
        super(request);
        this.response = response;
        this.largeBodyBytes = largeBodyBytes;
        this.largeBodyLimit = largeBodyLimit;
    }

    @Override
    public Content.@Nullable Chunk read() {
        Content.Chunk chunk = super.read();
        if (admits(chunk)) {
            return chunk;
        }
        if (chunk != null) {
            chunk.release();
        }
        return Content.Chunk.from(new IOException("The request has been refused."));
    }

    /** The response to give to the handler. It drops all output once the guard has refused the request. */
    Response reply() {
        return new Response.Wrapper(this, response) {
            @Override
            public void setStatus(int status) {
                synchronized (GuardedRequest.this) {
                    if (!refused) {
                        super.setStatus(status);
                    }
                }
            }

            @Override
            public void write(boolean last, @Nullable ByteBuffer bytes, Callback callback) {
                if (mayWrite()) {
                    super.write(last, bytes, Callback.from(GuardedRequest.this::written, callback));
                } else {
                    callback.succeeded();
                }
            }
        };
    }

    synchronized void end() {
        ended = true;
        release();
    }

    synchronized int delay() {
        return awaitsBody || refused ? (int) (lagBytes / RequestLimits.MIN_BYTES_PER_TICK) : -1;
    }

    /** Advances the timeouts by one tick. False if the connection must be closed. */
    synchronized boolean tick(ServiceProbe mongo) {
        if (ended || writePending) {
            return true;
        }
        if (refused) {
            return ++idleTicks < RequestLimits.LINGER;
        }
        if (awaitsBody) {
            lagBytes += RequestLimits.MIN_BYTES_PER_TICK;
            return delay() < RequestLimits.MAX_BODY_LAG
                    || refuse(
                            HttpStatus.REQUEST_TIMEOUT_408,
                            new ApiException(
                                    ErrorCode.SERVICE_ERROR,
                                    "The request's body came too slowly. Check the network, and send it again."));
        }
        return ++idleTicks < RequestLimits.MAX_STALL
                || !mongo.isUnresponsive()
                || refuse(HttpStatus.SERVICE_UNAVAILABLE_503, mongo.unavailableError());
    }

    private synchronized boolean admits(Content.@Nullable Chunk chunk) {
        if (refused) {
            return false;
        }
        int bytes = chunk == null ? 0 : chunk.remaining();
        awaitsBody = chunk == null;
        idleTicks = 0;
        lagBytes = Math.max(0, lagBytes - bytes);
        return reserve(bytes);
    }

    /** Counts bytes that the request holds in memory. False if it has been refused. */
    synchronized boolean reserve(long bytes) {
        if (refused) {
            return false;
        }
        received += bytes;
        if (received > RequestLimits.SMALL_BODY_BYTES && !ended && getAttribute(RequestGuard.STREAMED) == null) {
            reservedBytes += bytes;
            // A body that is the only large one is always admitted, up to its route's own limit.
            if (largeBodyBytes.addAndGet(bytes) > Math.max(reservedBytes, largeBodyLimit)) {
                release();
                refuse(
                        HttpStatus.SERVICE_UNAVAILABLE_503,
                        new ApiException(
                                ErrorCode.SERVICE_ERROR,
                                "Sluice is busy with other large requests. Send this one again in a moment."));
                return false;
            }
        }
        return true;
    }

    private synchronized boolean mayWrite() {
        if (!refused) {
            replyBegun = true;
            writePending = true;
        }
        return !refused;
    }

    private synchronized void written() {
        writePending = false;
        idleTicks = 0;
    }

    /** Sends the refusal. False if the reply has begun, so that only closing the connection can signal the failure. */
    private boolean refuse(int status, ApiException refusal) {
        if (replyBegun) {
            return false;
        }
        refused = true;
        idleTicks = 0;
        response.reset();
        response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
        JettyErrorHandler.write(response, status, refusal, Callback.NOOP);
        return true;
    }

    private void release() {
        if (reservedBytes > 0) {
            largeBodyBytes.addAndGet(-reservedBytes);
            reservedBytes = 0;
        }
    }
}
