package dev.sluice.benchmarks.faults;

import dev.sluice.benchmarks.harness.DatabaseServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Inserts rows into a table over several connections. Their cursor is a time in whole seconds, so many transactions share
 * each value. Some commit seconds after later ones have been pulled, and some roll back.
 */
final class TableWriter extends SourceWriter {
    /** For each connection, how long it may keep a transaction open. */
    private static final List<Integer> LONGEST_OPEN_MILLIS = List.of(1, 1500, 6000);

    private final DatabaseServer server;
    private final String columns;

    /** {@code columns} defines {@code uid}, {@code note} and {@code stamp}, whose default is the second of the insert. */
    TableWriter(String name, DatabaseServer server, String columns) {
        super(name);
        this.server = server;
        this.columns = columns;
    }

    /** The overlap is longer than the longest freeze and transaction together, and short enough for the window to move. */
    @Override
    Map<String, Object> source() {
        return Map.of("connector", name, "table", "records", "cursor", "stamp", "overlap", "1m", "every", "1s");
    }

    @Override
    void start(Senders senders, Callable<Boolean> goOn, Random seeds) throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE records (" + columns + ")");
            statement.execute("CREATE INDEX by_stamp ON records (stamp)");
        }
        for (int longestOpen : LONGEST_OPEN_MILLIS) {
            var random = new Random(seeds.nextLong());
            senders.start(() -> {
                for (int number = 0; goOn.call(); number++) {
                    insert(name + "-" + longestOpen + "-" + number + "-", longestOpen, random);
                    Thread.sleep(random.nextInt(200, 800));
                }
                return name;
            });
        }
    }

    /** A commit that got no answer counts if its rows are in the table. */
    @Override
    void finish() throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT uid FROM records")) {
            while (rows.next()) {
                if (unanswered.contains(rows.getString(1))) {
                    written.add(rows.getString(1));
                }
            }
        }
    }

    /** One transaction in ten is large, so that a pull is still reading while it stores. */
    private void insert(String prefix, int longestOpen, Random random) throws SQLException, InterruptedException {
        int count = random.nextInt(10) == 0 ? random.nextInt(500, 1500) : random.nextInt(1, 40);
        List<String> uids =
                IntStream.range(0, count).mapToObj(row -> prefix + row).toList();
        int open = random.nextInt(longestOpen);
        boolean rollsBack = random.nextInt(8) == 0;
        try (Connection connection = server.connect();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO records (uid, note) VALUES (?, ?)")) {
            connection.setAutoCommit(false);
            for (String uid : uids) {
                insert.setString(1, uid);
                insert.setString(2, noteOf(uid));
                insert.addBatch();
            }
            insert.executeBatch();
            Thread.sleep(open);
            if (rollsBack) {
                connection.rollback();
                return;
            }
            unanswered.addAll(uids);
            connection.commit();
            written.addAll(uids);
            uids.forEach(unanswered::remove);
        } catch (SQLException e) {
            if (!isOutage(e)) {
                throw e;
            }
        }
    }

    /** The connection is lost, or the server is starting. For a batch, MariaDB's driver says so only in a cause. */
    private static boolean isOutage(SQLException error) {
        return ExceptionUtils.stream(error)
                .anyMatch(cause -> cause instanceof SQLException sql
                        && String.valueOf(sql.getSQLState()).matches("(08|57).*"));
    }
}
