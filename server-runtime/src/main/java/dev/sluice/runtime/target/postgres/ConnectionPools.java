package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a batch's connection on to the next batch, for signing in costs more than a thousand rows. One that nobody asks
 * for is soon closed, so an idle pipeline holds none of the server's. Thread-safe.
 */
public final class ConnectionPools implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionPools.class);
    private static final Duration KEEP = Duration.ofSeconds(2);

    private final Deque<Spare> spares = new ConcurrentLinkedDeque<>();
    private final ScheduledExecutorService closer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("postgres-connections").factory());

    @FunctionalInterface
    interface Work {
        void run(SqlSession sql) throws SQLException;
    }

    private record Spare(PostgresConnector connector, SqlSession sql, long since) {}

    /** What the work leaves uncommitted is rolled back. */
    void use(PostgresConnector connector, Work work) throws SQLException {
        SqlSession sql = take(connector);
        boolean sound = false;
        try {
            work.run(sql);
            sql.rollback();
            sound = true;
        } finally {
            if (sound) {
                keep(new Spare(connector, sql, System.nanoTime()));
            } else {
                discard(sql);
            }
        }
    }

    @Override
    public void close() {
        closer.shutdownNow();
        spares.forEach(this::expire);
    }

    private SqlSession take(PostgresConnector connector) throws SQLException {
        for (Spare spare : List.copyOf(spares)) {
            if (spare.connector().equals(connector) && spares.remove(spare)) {
                if (spare.sql().answers()) {
                    return spare.sql();
                }
                discard(spare.sql());
            }
        }
        return SqlSession.connect(connector);
    }

    private void keep(Spare spare) {
        spares.addFirst(spare);
        try {
            var _ = closer.schedule(() -> expire(spare), KEEP.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException e) {
            expire(spare);
        }
    }

    private void expire(Spare spare) {
        if (spares.remove(spare)) {
            discard(spare.sql());
        }
    }

    private static void discard(SqlSession sql) {
        try {
            sql.close();
        } catch (SQLException e) {
            LOG.debug("A connection to PostgreSQL was already broken.", e);
        }
    }
}
