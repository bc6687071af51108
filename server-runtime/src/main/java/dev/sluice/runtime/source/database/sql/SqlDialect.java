package dev.sluice.runtime.source.database.sql;

import dev.sluice.domain.target.Connector;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What differs between kinds of database. It keeps no state, and serves all threads.
 *
 * @param <C> the settings of a connector
 */
public interface SqlDialect<C extends Connector.Options> {
    List<String> hosts(C connector);

    /** Names the database among all, without a secret. */
    String location(C connector);

    /** A connection in a read-only transaction, whose clock is UTC and which gives way to a lock within a second. */
    Connection connect(C connector) throws SQLException;

    /** A query for the seconds since 1970 by the server's clock. */
    String clockQuery();

    /** A query for the tables and views: schema, name, and whether the name alone finds it. */
    String tablesQuery();

    String quote(String name);

    /** Matches a comment as the group {@code comment}, or else a quoted text or name. */
    Pattern commentOrQuoted();

    /** Throws if {@code query} could be anything but a subquery when it is put in brackets. It does not run it. */
    void requireSubquery(Connection connection, String query) throws SQLException;

    /** {@code reference} is how a select list names the column. */
    SourceColumn column(ResultSetMetaData columns, int index, String reference) throws SQLException;

    /** Starts a query whose select list is made of {@link SourceColumn#expression}s. Ending the connection ends it. */
    TextRows read(Connection connection, String query) throws SQLException;

    FailureCause causeOf(SQLException e);

    /** The server's or the driver's own words. */
    String reason(SQLException e);

    /** The rows of a query, of which only a few are in memory at a time. */
    @FunctionalInterface
    interface TextRows {
        /** Null only once the server has said that there are no more. */
        @Nullable
        List<@Nullable String> next() throws SQLException;
    }
}
