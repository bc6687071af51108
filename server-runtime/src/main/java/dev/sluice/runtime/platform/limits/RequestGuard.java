package dev.sluice.runtime.platform.limits;

import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.schedule.Scheduler;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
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
 * Cuts off slow and surplus connections, and answers requests that are stuck on a silent MongoDB, whose driver cannot be
 * made to let go. One thread looks at all connections in turn, so a request needs no timer of its own.
 */
public final class RequestGuard extends Handler.Wrapper implements Connection.Listener {
    static final String STREAMED = RequestGuard.class.getName() + ".streamed";

    private static final Logger LOG = LoggerFactory.getLogger(RequestGuard.class);

    private final ServiceProbe mongo;
    private final RequestLimits limits;
    private final Map<Connection, GuardedConnection> lines = new ConcurrentHashMap<>();
    private final AtomicLong largeBodies = new AtomicLong();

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

    /** For a handler that does not keep the body in memory, so that its size is nobody else's concern. */
    public static InputStream streamedBody(ServletRequest request) throws IOException {
        request.setAttribute(STREAMED, true);
        return request.getInputStream();
    }

    void install(Server server) {
        server.insertHandler(this);
        server.setErrorHandler(new JettyErrorHandler());
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        GuardedConnection line = lines.get(request.getConnectionMetaData().getConnection());
        if (line == null) {
            callback.failed(new EofException("The connection has been closed."));
            return true;
        }
        var exchange = new GuardedRequest(request, response, largeBodies, limits.largeBodyBytes());
        Runnable end = () -> {
            exchange.end();
            line.end();
        };
        line.begin(exchange);
        boolean handled = false;
        try {
            handled = super.handle(exchange, exchange.reply(), Callback.from(end, callback));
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
            lines.put(connection, new GuardedConnection(connection));
            if (lines.size() > limits.connections()) {
                closeTheSlowest();
            }
        }
    }

    @Override
    public void onClosed(Connection connection) {
        lines.remove(connection);
    }

    @Override
    protected void doStart() throws Exception {
        for (Connector connector : getServer().getConnectors()) {
            connector.addBean(this, false);
        }
        super.doStart();
    }

    void tick() {
        for (GuardedConnection line : lines.values()) {
            try {
                line.tick(mongo);
            } catch (RuntimeException e) {
                LOG.warn("A connection could not be answered, and is closed", e);
                line.close();
            }
        }
    }

    int connections() {
        return lines.size();
    }

    /** Refusing the newcomer instead would let idle connections lock everyone out. */
    private synchronized void closeTheSlowest() {
        GuardedConnection slowest = null;
        int longest = -1;
        for (GuardedConnection line : lines.values()) {
            int delay = line.delay();
            if (delay > longest || (delay == longest && slowest != null && line.openedAt() < slowest.openedAt())) {
                slowest = line;
                longest = delay;
            }
        }
        if (slowest != null && lines.size() > limits.connections()) {
            lines.remove(slowest.connection());
            slowest.close();
        }
    }
}
