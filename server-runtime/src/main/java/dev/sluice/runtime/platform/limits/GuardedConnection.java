package dev.sluice.runtime.platform.limits;

import dev.sluice.runtime.platform.health.ServiceProbe;
import org.eclipse.jetty.io.Connection;
import org.jspecify.annotations.Nullable;

/** One client's connection, and how long it has gone without a request. Thread-safe. */
final class GuardedConnection {
    private final Connection connection;
    private int allowed = RequestLimits.FIRST_HEADERS;
    private int waited;
    private @Nullable GuardedRequest request;

    GuardedConnection(Connection connection) {
        this.connection = connection;
    }

    synchronized void begin(GuardedRequest started) {
        request = started;
    }

    synchronized void end() {
        request = null;
        waited = 0;
        allowed = RequestLimits.NEXT_HEADERS;
    }

    /** How long the client has kept the server waiting, in ticks; negative if the client is the one who waits. */
    synchronized int delay() {
        return request == null ? waited : request.delay();
    }

    Connection connection() {
        return connection;
    }

    long openedAt() {
        return connection.getCreatedTimeStamp();
    }

    void tick(ServiceProbe mongo) {
        GuardedRequest current;
        boolean overdue;
        synchronized (this) {
            current = request;
            overdue = current == null && ++waited >= allowed;
        }
        if (overdue || (current != null && !current.tick(mongo))) {
            close();
        }
    }

    void close() {
        connection.getEndPoint().close();
    }
}
