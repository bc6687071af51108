package dev.sluice.runtime.destination.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes rows with COPY, in one transaction: all of them or none. */
final class Loader {
    private static final String STAGE = "pg_temp.sluice_stage";

    private final Sql sql;
    private final Table table;
    private final List<String> keyColumns;

    Loader(Sql sql, Table table, List<String> keyFields) {
        this.sql = sql;
        this.table = table;
        this.keyColumns = keyFields.stream()
                .map(field ->
                        Sql.quote(table.column(field).map(Table.Column::name).orElse(field)))
                .toList();
    }

    void load(List<Line> lines) throws SQLException {
        boolean upsert = !keyColumns.isEmpty();
        Map<List<Table.Column>, List<Line>> byColumns = new LinkedHashMap<>();
        Line previous = null;
        List<Line> alike = new ArrayList<>();
        for (Line line : upsert ? Ledger.admitNewest(sql, table, lines) : Ledger.admitNew(sql, table, lines)) {
            if (previous == null || !Objects.equals(previous.columns(), line.columns())) {
                alike = byColumns.computeIfAbsent(line.columns(), _ -> new ArrayList<>());
            }
            alike.add(line);
            previous = line;
        }
        for (Map.Entry<List<Table.Column>, List<Line>> group : byColumns.entrySet()) {
            List<String> columns = group.getKey().stream()
                    .map(column -> Sql.quote(column.name()))
                    .toList();
            Stream<String> text = group.getValue().stream().map(Line::text);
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
                .map(column -> Sql.quote(column.name()))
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
