package dev.sluice.runtime.target.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes rows with COPY, in one transaction: all of them or none. */
final class CopyLoader {
    private static final String STAGE = "pg_temp.sluice_stage";

    private final SqlSession sql;
    private final PostgresTable table;
    private final List<String> keyColumns;

    CopyLoader(SqlSession sql, PostgresTable table, List<String> keyFields) {
        this.sql = sql;
        this.table = table;
        this.keyColumns = keyFields.stream()
                .map(field -> SqlSession.quote(
                        table.column(field).map(PostgresTable.Column::name).orElse(field)))
                .toList();
    }

    void load(List<CopyRow> lines) throws SQLException {
        boolean upsert = !keyColumns.isEmpty();
        Map<List<PostgresTable.Column>, List<CopyRow>> byColumns = new LinkedHashMap<>();
        CopyRow previous = null;
        List<CopyRow> alike = new ArrayList<>();
        for (CopyRow line :
                upsert ? DeliveryLog.recordNewest(sql, table, lines) : DeliveryLog.recordNew(sql, table, lines)) {
            if (previous == null || !Objects.equals(previous.columns(), line.columns())) {
                alike = byColumns.computeIfAbsent(line.columns(), _ -> new ArrayList<>());
            }
            alike.add(line);
            previous = line;
        }
        for (Map.Entry<List<PostgresTable.Column>, List<CopyRow>> group : byColumns.entrySet()) {
            List<String> columns = group.getKey().stream()
                    .map(column -> SqlSession.quote(column.name()))
                    .toList();
            Stream<String> text = group.getValue().stream().map(CopyRow::text);
            if (upsert) {
                upsert(columns, text);
            } else {
                sql.copy(table.quoted(), String.join(", ", columns), text);
            }
        }
        sql.commit();
    }

    /** The ledger holds each key's lock, so this needs no unique index on the table. */
    private void upsert(List<String> columns, Stream<String> text) throws SQLException {
        String names = String.join(", ", columns);
        String sameKey =
                keyColumns.stream().map(key -> "t." + key + " = s." + key).collect(Collectors.joining(" AND "));
        // In Sluice's own table a record replaces its row whole. In a person's, the other columns are theirs.
        String changes = table.columns().stream()
                .map(column -> SqlSession.quote(column.name()))
                .filter(column -> table.own() || columns.contains(column))
                .map(column -> column + (columns.contains(column) ? " = s." + column : " = DEFAULT"))
                .collect(Collectors.joining(", "));
        sql.execute("CREATE TABLE " + STAGE + " AS SELECT " + names + " FROM " + table.quoted() + " WITH NO DATA");
        sql.copy(STAGE, names, text);
        sql.execute("ANALYZE " + STAGE + ";"
                + " UPDATE " + table.quoted() + " AS t SET " + changes + " FROM " + STAGE + " AS s WHERE " + sameKey
                + ";"
                + " INSERT INTO " + table.quoted() + " (" + names + ") SELECT " + names + " FROM " + STAGE + " AS s"
                + " WHERE NOT EXISTS (SELECT FROM " + table.quoted() + " AS t WHERE " + sameKey + ");"
                + " DROP TABLE " + STAGE);
    }
}
