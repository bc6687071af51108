package dev.sluice.runtime.target.postgres.sql;

import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.spi.TargetProblems;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The foreign keys that refer to a table, to its partitions, or to the tables under a view. */
public final class ForeignKeys {
    private static final String UNDERLYING = """
            WITH RECURSIVE base (id) AS (
              SELECT ?::oid UNION SELECT part FROM base, LATERAL (
                SELECT inhrelid FROM pg_inherits WHERE inhparent = id UNION ALL
                SELECT refobjid FROM pg_rewrite r JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid
                WHERE ev_class = id AND ev_type = '1' AND refclassid = 'pg_class'::regclass) AS parts (part))
            """;

    private final SqlSession sql;
    private final PostgresTable table;
    private final List<Key> keys;

    /**
     * @param from the referring table, as SQL
     * @param own whether that is the table itself
     * @param acts whether the server would change the referring rows
     * @param condition the SQL by which {@code c} refers to {@code t}. Null if Sluice cannot look for such rows
     */
    private record Key(
            String from,
            boolean own,
            boolean acts,
            @Nullable String condition) {}

    /** How many rows this transaction has updated or deleted in the table itself, and by name in those that refer to it. */
    record Writes(long own, Map<String, Long> others) {}

    public ForeignKeys(SqlSession sql, PostgresTable table) throws SQLException {
        this.sql = sql;
        this.table = table;
        keys = sql.query(
                UNDERLYING + """
                        SELECT conrelid::regclass::text, conrelid IN (TABLE base), confdeltype IN ('c', 'n', 'd') OR confupdtype IN ('c', 'n', 'd'),
                          CASE WHEN confrelid = ?::oid AND conparentid = 0 AND has_table_privilege(conrelid, 'SELECT')
                            AND has_schema_privilege(connamespace, 'USAGE') THEN (
                            SELECT string_agg(format('c.%I = t.%I', c.attname, t.attname), ' AND ')
                            FROM unnest(conkey, confkey) AS pair (child, parent)
                            JOIN pg_attribute c ON c.attrelid = conrelid AND c.attnum = child
                            JOIN pg_attribute t ON t.attrelid = confrelid AND t.attnum = parent) END
                        FROM pg_constraint WHERE contype = 'f' AND confrelid IN (TABLE base) ORDER BY oid""",
                row -> new Key(row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getString(4)),
                table.oid(),
                table.oid());
    }

    /** How many other tables this one refers to, directly or through others. */
    public static int depth(SqlSession sql, PostgresTable table) throws SQLException {
        return sql.query(UNDERLYING + """
                                , above (id) AS (TABLE base UNION SELECT confrelid FROM above JOIN pg_constraint ON conrelid = id AND contype = 'f')
                                SELECT count(*) FROM above WHERE id NOT IN (TABLE base)""", row -> row.getInt(1), table.oid()).getFirst();
    }

    public boolean isEmpty() {
        return keys.isEmpty();
    }

    public boolean includeOwn() {
        return keys.stream().anyMatch(Key::own);
    }

    /**
     * By their index, the addresses whose rows are referred to by a row that stays, with that row's table. It misses
     * the rows that the user cannot see.
     *
     * @param leaving the transactions whose rows count as removed already
     */
    Map<Integer, String> referred(RowSelector selector, List<List<String>> addresses, Collection<String> leaving)
            throws SQLException {
        Map<Integer, String> referred = new HashMap<>();
        Map<Integer, List<Integer>> parents = new HashMap<>();
        Object[] given = selector.parameters(addresses);
        Object[] others = {SqlSession.texts(leaving)};
        String stays = "c.xmin::text NOT IN (SELECT unnest(?::text[]))";
        for (Key key : keys) {
            if (key.condition() == null) {
                continue;
            }
            String query = key.own()
                    ? "SELECT DISTINCT s.n, child.n FROM " + selector.rowsOf(table) + " JOIN " + key.from()
                            + " AS c ON " + key.condition()
                            + " LEFT JOIN (SELECT s.n, t.tableoid, t.ctid FROM " + selector.rowsOf(table)
                            + ") AS child (n, part, id) ON child.part = c.tableoid AND child.id = c.ctid WHERE child.n IS NOT NULL OR "
                            + stays
                    : "SELECT s.n, 0 FROM " + selector.rowsOf(table) + " WHERE EXISTS (SELECT FROM " + key.from()
                            + " AS c WHERE " + key.condition() + " AND " + stays + ")";
            sql.query(
                    query,
                    row -> row.getInt(2) == 0
                            ? referred.putIfAbsent(row.getInt(1) - 1, key.from()) == null
                            : parents.computeIfAbsent(row.getInt(2) - 1, _ -> new ArrayList<>())
                                    .add(row.getInt(1) - 1),
                    (key.own() ? Stream.of(given, given, others) : Stream.of(given, others))
                            .flatMap(Stream::of)
                            .toArray());
        }
        var staying = new ArrayDeque<>(referred.keySet());
        while (!staying.isEmpty()) {
            for (int parent : parents.getOrDefault(staying.pop(), List.of())) {
                if (referred.putIfAbsent(parent, table.name()) == null) {
                    staying.add(parent);
                }
            }
        }
        return referred;
    }

    /** The server's own counts show every cascade, also to a row that is new, or that the user may not see. */
    Writes writes() throws SQLException {
        Map<String, Long> counts = new HashMap<>();
        if (keys.stream().anyMatch(Key::acts)) {
            sql.query(
                    UNDERLYING + """
                            SELECT CASE WHEN id IN (TABLE base) THEN '' ELSE id::regclass::text END,
                              pg_stat_get_xact_tuples_updated(id) + pg_stat_get_xact_tuples_deleted(id), current_setting('track_counts')::boolean
                            FROM (TABLE base UNION SELECT conrelid FROM pg_constraint WHERE contype = 'f' AND confrelid IN (TABLE base)) AS tables""",
                    row -> {
                        if (!row.getBoolean(3)) {
                            throw new ProblemException(TargetProblems.refused(
                                    "the server has track_counts off, so Sluice cannot make sure that no change to "
                                            + table.name() + " cascades",
                                    "Turn track_counts on, and try again."));
                        }
                        return counts.merge(row.getString(1), row.getLong(2), Long::sum);
                    },
                    table.oid());
        }
        Long own = counts.remove("");
        return new Writes(own != null && includeOwn() ? own : 0, counts);
    }
}
