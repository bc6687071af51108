package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.target.postgres.sql.PostgresProblems;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the rows that a table would refuse, and stores nothing. The first rows of a file are written and rolled back, so
 * that the table's constraints, policies and triggers have their say before a repeat removes the earlier rows.
 */
record TrialWrite(SqlSession sql, RowStatements statements, String tableName) {
    private static final int FIRST_ROWS = 1000;
    /**
     * A foreign key, a unique index, an exclusion, or a row that another transaction has locked. The other rows will be
     * different once the earlier load is gone.
     */
    private static final String ABOUT_OTHER_ROWS = "23503|23505|23P01|55P03";

    /** Shorter than the server's wait before it looks for a deadlock, so that a trial never ends a real write. */
    private static final String GIVE_WAY = "SET LOCAL lock_timeout = '200ms'";

    /** Throws for an outage or a missing permission. */
    List<DeliveryFailure> refused(List<TableRow> rows) throws SQLException {
        try {
            statements.verify(sql);
        } catch (SQLException e) {
            if (!PostgresProblems.isAboutRows(e)) {
                throw e;
            }
            sql.rollback();
            return rows.stream().map(row -> failure(row, e)).toList();
        }
        return write(rows.stream()
                .filter(row ->
                        row.delivery().deliveryId().message() instanceof MessageId.Row id && id.number() <= FIRST_ROWS)
                .toList());
    }

    /** With keys, only the rows that are there already are at stake, so only updates are tried. */
    private List<DeliveryFailure> write(List<TableRow> rows) throws SQLException {
        String statement = statements.keys().isEmpty()
                ? statements.insert()
                : statements.update(statements.columns(), List.of()).orElse(null);
        if (rows.isEmpty() || statement == null) {
            return List.of();
        }
        try {
            sql.execute(GIVE_WAY);
            sql.update(statement, statements.parameters(rows));
            sql.rollback();
            return List.of();
        } catch (SQLException e) {
            boolean aboutOthers = String.valueOf(e.getSQLState()).matches(ABOUT_OTHER_ROWS);
            if (!aboutOthers && PostgresProblems.isOutage(e)) {
                throw e;
            }
            sql.rollback();
            if (aboutOthers) {
                return List.of();
            }
            int half = rows.size() / 2;
            return half == 0
                    ? List.of(failure(rows.getFirst(), e))
                    : Stream.concat(
                                    write(rows.subList(0, half)).stream(),
                                    write(rows.subList(half, rows.size())).stream())
                            .toList();
        }
    }

    private DeliveryFailure failure(TableRow row, SQLException e) {
        return DeliveryFailure.of(row.delivery(), PostgresProblems.refusal(tableName, e));
    }
}
