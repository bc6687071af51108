package dev.sluice.runtime.platform.limits;

import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.schedule.Scheduler;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Closes slow and surplus connections, and answers requests that are stuck on an unresponsive MongoDB, whose driver
 * cannot cancel a call. One task checks all connections, so a request needs no timer of its own.
 */
public final class RequestGuard extends Handler.Wrapper implements Connection.Listener {
    static final String STREAMED = RequestGuard.class.getName() + ".streamed";

    private static final Logger LOG = LoggerFactory.getLogger(RequestGuard.class);

    private final ServiceProbe mongo;
    private final RequestLimits limits;
    private final Map<Connection, GuardedConnection> connections = new ConcurrentHashMap<>();
    private final AtomicLong largeBodyBytes = new AtomicLong();

    RequestGuard(ServiceProbe mongo, RequestLimits limits) {
        this.mongo = mongo;
        this.limits = limits;
    }

    /** Guards a server that has not started yet. */
    public static void protect(Server server, ServiceProbe mongo, Scheduler scheduler) {
        var guard = new RequestGuard(mongo, RequestLimits.standard());
        guard.install(server);
        scheduler.onPlatformThreads().every("guard the requests", RequestLimits.TICK, guard::tick);
    }

    /** The body for a handler that streams it. Such a body does not count towards the memory limit. */
    public static InputStream streamedBody(ServletRequest request) throws IOException {
        request.setAttribute(STREAMED, true);
        return request.getInputStream();
    }

    /** Counts what a handler makes of a body towards the memory limit. False if the request has been refused. */
    public static boolean reserve(ServletRequest request, long bytes) {
        return Request.as(ServletContextRequest.getServletContextRequest(request), GuardedRequest.class)
                .reserve(bytes);
    }

    void install(Server server) {
        server.insertHandler(this);
        server.setErrorHandler(new JettyErrorHandler());
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        GuardedConnection guarded =
                connections.get(request.getConnectionMetaData().getConnection());
        if (guarded == null) {
            callback.failed(new EofException("The connection has been closed."));
            return true;
        }
        var guardedRequest = new GuardedRequest(request, response, largeBodyBytes, limits.largeBodyBytes());
        Runnable end = () -> {
            guardedRequest.end();
            guarded.end();
        };
        guarded.begin(guardedRequest);
        boolean handled = false;
        try {
            handled = super.handle(guardedRequest, guardedRequest.reply(), Callback.from(end, callback));
            return handled;
        } finally {
            if (!handled) {
                end.run();
            }
        }
    }

    @Override
    public void onOpened(Connection connection) {
        // Under TLS, a second connection lies beneath the one that speaks HTTP.
        if (connection instanceof ConnectionMetaData) {
            connections.put(connection, new GuardedConnection(connection));
            if (connections.size() > limits.connections()) {
                closeTheSlowest();
            }
        }
    }

    @Override
    public void onClosed(Connection connection) {
        connections.remove(connection);
    }

    @Override
    protected void doStart() throws Exception {
        for (Connector connector : getServer().getConnectors()) {
            connector.addBean(this, false);
        }
        super.doStart();
    }

    void tick() {
        for (GuardedConnection guarded : connections.values()) {
            try {
                guarded.tick(mongo);
            } catch (RuntimeException e) {
                LOG.warn("A connection could not be answered, and is closed", e);
                guarded.close();
            }
        }
    }

    int connections() {
        return connections.size();
    }

    /** Refusing the new connection instead would let idle connections lock everyone out. */
    private synchronized void closeTheSlowest() {
        GuardedConnection slowest = null;
        int longest = -1;
        for (GuardedConnection guarded : connections.values()) {
            int delay = guarded.delay();
            if (delay > longest || (delay == longest && slowest != null && guarded.openedAt() < slowest.openedAt())) {
                slowest = guarded;
                longest = delay;
            }
        }
        if (slowest != null && connections.size() > limits.connections()) {
            connections.remove(slowest.connection());
            slowest.close();
        }
    }
}
