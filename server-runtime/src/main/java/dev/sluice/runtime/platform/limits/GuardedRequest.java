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
 * One request on its way through its handler, which the guard can answer in the handler's place. The handler is not
 * interrupted: it runs to its end, as it would for a client that went away, and what it then writes is dropped.
 */
final class GuardedRequest extends Request.Wrapper {
    private final Response response;
    private final AtomicLong largeBodies;
    private final long mostForLargeBodies;

    private long received;
    private long charged;
    private long arrearsBytes;
    private boolean awaitsBody;
    private boolean awaitsReader;
    private int stillTicks;
    private boolean replyBegun;
    private boolean refused;
    private boolean ended;

    GuardedRequest(Request request, Response response, AtomicLong largeBodies, long mostForLargeBodies) {
        super(request);
        this.response = response;
        this.largeBodies = largeBodies;
        this.mostForLargeBodies = mostForLargeBodies;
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

    /** For the handler. */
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
        return awaitsBody || refused ? (int) (arrearsBytes / RequestLimits.MIN_BYTES_PER_TICK) : -1;
    }

    /** Lets a tick pass. False if the connection must be closed. */
    synchronized boolean tick(ServiceProbe mongo) {
        if (ended || awaitsReader) {
            return true;
        }
        if (refused) {
            return ++stillTicks < RequestLimits.LINGER;
        }
        if (awaitsBody) {
            arrearsBytes += RequestLimits.MIN_BYTES_PER_TICK;
            return delay() < RequestLimits.MAX_BODY_LAG
                    || refuse(
                            HttpStatus.REQUEST_TIMEOUT_408,
                            new ApiException(
                                    ErrorCode.SERVICE_ERROR,
                                    "The request's body came too slowly. Check the network, and send it again."));
        }
        return ++stillTicks < RequestLimits.MAX_STALL
                || !mongo.isUnresponsive()
                || refuse(HttpStatus.SERVICE_UNAVAILABLE_503, mongo.unavailableError());
    }

    private synchronized boolean admits(Content.@Nullable Chunk chunk) {
        if (refused) {
            return false;
        }
        int bytes = chunk == null ? 0 : chunk.remaining();
        awaitsBody = chunk == null;
        stillTicks = 0;
        arrearsBytes = Math.max(0, arrearsBytes - bytes);
        received += bytes;
        if (received > RequestLimits.SMALL_BODY_BYTES && !ended && getAttribute(RequestGuard.STREAMED) == null) {
            charged += bytes;
            // Alone, a body is bounded by its route's own limit, so that none is too large for ever.
            if (largeBodies.addAndGet(bytes) > Math.max(charged, mostForLargeBodies)) {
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
            awaitsReader = true;
        }
        return !refused;
    }

    private synchronized void written() {
        awaitsReader = false;
        stillTicks = 0;
    }

    /** False if it is too late for that, and only a cut connection can tell the client that the reply is not whole. */
    private boolean refuse(int status, ApiException refusal) {
        if (replyBegun) {
            return false;
        }
        refused = true;
        stillTicks = 0;
        response.reset();
        response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
        JettyErrorHandler.write(response, status, refusal, Callback.NOOP);
        return true;
    }

    private void release() {
        if (charged > 0) {
            largeBodies.addAndGet(-charged);
            charged = 0;
        }
    }
}
