package dev.sluice.runtime.target.postgres;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes rows with COPY, in one transaction: all of them or none. */
record CopyLoader(SqlSession sql, PostgresTable table, CopyEncoder encoder, List<String> keyFields) {
    private static final String STAGE = "pg_temp.sluice_stage";

    void load(List<CopyRow> rows) throws SQLException {
        var log = new DeliveryLog(sql, table);
        boolean upsert = !keyFields.isEmpty();
        Map<List<PostgresTable.Column>, List<CopyRow>> byColumns = new LinkedHashMap<>();
        CopyRow previous = null;
        List<CopyRow> sameColumns = new ArrayList<>();
        for (CopyRow row : upsert ? log.recordNewest(rows) : log.recordNew(rows)) {
            if (previous == null || !Objects.equals(previous.columns(), row.columns())) {
                sameColumns = byColumns.computeIfAbsent(row.columns(), _ -> new ArrayList<>());
            }
            sameColumns.add(row);
            previous = row;
        }
        for (Map.Entry<List<PostgresTable.Column>, List<CopyRow>> group : byColumns.entrySet()) {
            List<String> columns = group.getKey().stream()
                    .map(column -> SqlSession.quote(column.name()))
                    .toList();
            ByteBuffer[] bytes = encoder.bytesOf(group.getValue());
            if (upsert) {
                upsert(columns, bytes);
            } else {
                sql.copy(table.quoted(), String.join(", ", columns), bytes);
            }
        }
        sql.commit();
    }

    /** The delivery log holds each key's lock, so this needs no unique index on the table. */
    private void upsert(List<String> columns, ByteBuffer[] bytes) throws SQLException {
        String names = String.join(", ", columns);
        String sameKey = keyFields.stream()
                .map(field -> SqlSession.quote(
                        table.column(field).map(PostgresTable.Column::name).orElse(field)))
                .map(key -> "t." + key + " = s." + key)
                .collect(Collectors.joining(" AND "));
        // In Sluice's own table a record replaces its row whole. In a user's table, the other columns are kept.
        String changes = table.columns().stream()
                .map(column -> SqlSession.quote(column.name()))
                .filter(column -> table.own() || columns.contains(column))
                .map(column -> column + (columns.contains(column) ? " = s." + column : " = DEFAULT"))
                .collect(Collectors.joining(", "));
        sql.execute("CREATE TABLE " + STAGE + " AS SELECT " + names + " FROM " + table.quoted() + " WITH NO DATA");
        sql.copy(STAGE, names, bytes);
        sql.execute("ANALYZE " + STAGE + ";"
                + " UPDATE " + table.quoted() + " AS t SET " + changes + " FROM " + STAGE + " AS s WHERE " + sameKey
                + ";"
                + " INSERT INTO " + table.quoted() + " (" + names + ") SELECT " + names + " FROM " + STAGE + " AS s"
                + " WHERE NOT EXISTS (SELECT FROM " + table.quoted() + " AS t WHERE " + sameKey + ");"
                + " DROP TABLE " + STAGE);
    }
}
