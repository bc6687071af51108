package dev.sluice.runtime.target.postgres.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * One connection pool for each connector, because signing in costs more than loading a thousand rows. An idle
 * connection is closed within a minute, so an idle pipeline holds none of the server's. Thread-safe.
 */
public final class ConnectionPools implements AutoCloseable {
    private static final int CONNECT_SECONDS = 10;
    // PostgreSQL's own default limit. Batches in flight decide how many connections are really opened.
    private static final int MAX_CONNECTIONS = 100;
    // These two are the least that HikariCP allows.
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration BORROW_TIMEOUT = Duration.ofMillis(250);

    // Sluice forgets a record once it is delivered, so a commit must be durable whatever the server's setting.
    // The other settings fix the text of values, which undo stores and compares.
    private static final String SESSION_SETUP = """
            SET TIME ZONE 'UTC'; SET IntervalStyle = postgres; SET bytea_output = hex; SET extra_float_digits = 3;
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'""";

    private final ConcurrentMap<PostgresConnector, HikariDataSource> pools = new ConcurrentHashMap<>();

    static {
        // HikariCP would lend a recently used connection untested, and a broken one would look like an outage.
        System.setProperty("com.zaxxer.hikari.aliveBypassWindowMs", "-1");
    }

    /**
     * HikariCP keeps trying to connect until its timeout ends. Borrowing in short waits reports a refused connection
     * or password at once, and still lets a slow server take its time.
     */
    public SqlSession borrow(PostgresConnector connector) throws SQLException {
        HikariDataSource pool = pools.get(connector);
        if (pool == null) {
            DataSource source = dataSource(connector);
            pool = pools.computeIfAbsent(connector, _ -> pool(source));
        }
        long deadline = System.nanoTime() + connector.connection().timeout().toNanos();
        while (true) {
            try {
                return new SqlSession(pool.getConnection());
            } catch (SQLTransientConnectionException e) {
                if (e.getCause() != null) {
                    // The pool's last failure may be an old one. This throws if the server still refuses.
                    connect(connector).close();
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new SQLException("No connection was made in time.", "08001", new SocketTimeoutException());
                }
            }
        }
    }

    /** A connection outside any pool, for a connector that may never be saved. */
    public static SqlSession connect(PostgresConnector connector) throws SQLException {
        Connection connection = dataSource(connector).getConnection();
        connection.setAutoCommit(false);
        return new SqlSession(connection);
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }

    private static HikariDataSource pool(DataSource source) {
        var config = new HikariConfig();
        config.setDataSource(source);
        config.setThreadFactory(Thread.ofVirtual().name("postgres-pool").factory());
        config.setInitializationFailTimeout(-1);
        config.setMinimumIdle(0);
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        config.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        config.setConnectionTimeout(BORROW_TIMEOUT.toMillis());
        config.setAutoCommit(false);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.setConnectionInitSql(SESSION_SETUP);
        // This commits the session's setup, which the first rollback would otherwise undo.
        config.setIsolateInternalQueries(true);
        return new HikariDataSource(config);
    }

    private static DataSource dataSource(PostgresConnector connector) throws SQLException {
        var source = new PGSimpleDataSource() {
            // HikariCP would cut every login off after its own short timeout.
            @Override
            public void setLoginTimeout(int seconds) {}

            // HikariCP waits this many seconds for its threads when the pool is closed.
            @Override
            public int getLoginTimeout() {
                return 1;
            }
        };
        try {
            source.setUrl(connector.url());
        } catch (IllegalArgumentException e) {
            throw new SQLException("The url is not one that the driver takes.", "08001");
        }
        for (Map.Entry<String, String> parameter : connector.parameters().entrySet()) {
            source.setProperty(parameter.getKey(), parameter.getValue());
        }
        int timeout = (int) connector.connection().timeout().toSeconds();
        source.setUser(connector.login().user());
        source.setPassword(connector.login().password().value());
        source.setApplicationName("sluice");
        // A pooler may give each transaction another server, which would not know a statement by its name.
        source.setPrepareThreshold(0);
        source.setConnectTimeout(Math.min(CONNECT_SECONDS, timeout));
        source.setSocketTimeout(timeout);
        return source;
    }
}
