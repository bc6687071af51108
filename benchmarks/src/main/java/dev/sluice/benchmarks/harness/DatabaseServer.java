package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** A database server with its default settings, so every commit is synced. */
public abstract class DatabaseServer extends ChildServer {
    protected static final String USER = "bench";

    protected final String password = UUID.randomUUID().toString();

    private final String scheme;
    private final String database;

    /** Databases refuse to run as root. */
    protected DatabaseServer(String scheme, String database) throws IOException {
        super(scheme, "nobody");
        this.scheme = scheme;
        this.database = database;
    }

    /** For a connector. */
    public final String url() {
        return scheme + "://" + USER + ":" + password + "@" + address();
    }

    /** MariaDB's driver asks for TLS unless it is told otherwise. */
    public final Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:" + scheme + "://" + address() + "?sslMode=disable", USER, password);
    }

    @Override
    protected final boolean isReady() {
        try (var _ = connect()) {
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    private String address() {
        return Ports.LOOPBACK + ":" + port + "/" + database;
    }
}
