package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes rows in one transaction: all of them or none. The table ends up as if they had come one by one.
 *
 * @param keys empty if the target has no key fields
 */
record RowLoader(SqlSession sql, PostgresTable table, List<TableColumn> keys) {
    private static final int DIGEST_LENGTH = 32;
    // Until a transaction ends, each update of a row reads all the versions that its earlier updates left.
    private static final int MAX_ROUNDS = 100;

    /** Rows that one statement can write: they have the same columns, and change the same ones in a row that exists. */
    private record Shape(List<TableColumn> columns, List<TableColumn> changed) {}

    /**
     * With keys, the rows must be in the order of their arrival. Writes nothing, and returns false, if they repeat a key
     * too often for one transaction.
     */
    boolean load(List<TableRow> rows) throws SQLException {
        if (keys.isEmpty()) {
            append(new DeliveryLog(sql, table).recordNew(rows));
        } else {
            List<String> digests = keyDigests(rows);
            if (digests.stream()
                    .collect(Collectors.groupingBy(digest -> digest, Collectors.counting()))
                    .values()
                    .stream()
                    .anyMatch(count -> count > MAX_ROUNDS)) {
                return false;
            }
            upsert(digests, rows);
        }
        sql.commit();
        return true;
    }

    RowStatements statements(List<TableColumn> columns) {
        return new RowStatements(table, keys, columns);
    }

    private void append(List<TableRow> rows) throws SQLException {
        Map<List<TableColumn>, List<TableRow>> byColumns = new LinkedHashMap<>();
        TableRow previous = null;
        List<TableRow> sameColumns = new ArrayList<>();
        for (TableRow row : rows) {
            if (previous == null || !Objects.equals(previous.columns(), row.columns())) {
                sameColumns = byColumns.computeIfAbsent(row.columns(), _ -> new ArrayList<>());
            }
            sameColumns.add(row);
            previous = row;
        }
        for (Map.Entry<List<TableColumn>, List<TableRow>> group : byColumns.entrySet()) {
            // COPY refuses views and row-level security.
            if (table.view() || table.rowSecurity()) {
                RowStatements statements = statements(group.getKey());
                sql.update(statements.insert(), statements.parameters(group.getValue()));
            } else {
                sql.copy(
                        table.quoted(),
                        group.getKey().stream().map(TableColumn::quoted).collect(Collectors.joining(", ")),
                        group.getValue().stream().map(TableRow::cells).toList());
            }
        }
    }

    /** A statement can change a row only once, so the first round writes each key's first record, and so on. */
    private void upsert(List<String> digests, List<TableRow> rows) throws SQLException {
        List<List<TableColumn>> changed = new DeliveryLog(sql, table).recordWrites(digests, rows);
        List<Map<Shape, List<TableRow>>> rounds = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            if (!changed.get(i).isEmpty()) {
                int round = counts.merge(digests.get(i), 1, Integer::sum);
                if (round > rounds.size()) {
                    rounds.add(new LinkedHashMap<>());
                }
                rounds.get(round - 1)
                        .computeIfAbsent(new Shape(rows.get(i).columns(), changed.get(i)), _ -> new ArrayList<>())
                        .add(rows.get(i));
            }
        }
        for (Map<Shape, List<TableRow>> round : rounds) {
            for (Map.Entry<Shape, List<TableRow>> group : round.entrySet()) {
                upsert(group.getKey(), group.getValue());
            }
        }
    }

    private void upsert(Shape shape, List<TableRow> rows) throws SQLException {
        RowStatements statements = statements(shape.columns());
        Object[] cells = statements.parameters(rows);
        Optional<String> identity = statements.findChangedIdentity(shape.changed());
        if (identity.isPresent() && !sql.query(identity.get(), _ -> true, cells).isEmpty()) {
            throw new SQLException(
                    "The key's row has another value in an identity column, which cannot change.", "23000");
        }
        Optional<String> update = statements.update(shape.changed());
        int written = update.isPresent() ? sql.update(update.get(), cells) : 0;
        written += sql.update(statements.insert(), cells);
        // UPDATE silently passes over a row that a policy lets the user see but not change.
        if (table.rowSecurity() && update.isPresent() && written < rows.size()) {
            throw new SQLException("Row-level security does not let the user change the key's row.", "44000");
        }
    }

    /** For each row, a digest that is the same for all spellings of its key. The delivery log stores it. */
    private List<String> keyDigests(List<TableRow> rows) throws SQLException {
        List<List<String>> parts = new ArrayList<>();
        for (TableColumn key : keys) {
            parts.add(normalised(
                    key,
                    rows.stream()
                            .map(row -> Objects.requireNonNull(row.cell(key)))
                            .toList()));
        }
        return IntStream.range(0, rows.size())
                .mapToObj(i -> Digests.sha256(
                                parts.stream().map(part -> part.get(i)).toArray(String[]::new))
                        .substring(0, DIGEST_LENGTH))
                .toList();
    }

    /** Only the server knows which spellings of a UUID, an address or a type of its own are equal. */
    private List<String> normalised(TableColumn key, List<String> cells) throws SQLException {
        return switch (key.array() ? "" : key.type()) {
            case "text", "varchar", "bool", "int2", "int4", "int8", "date", "time", "timestamp", "timestamptz" -> cells;
            case "numeric", "float4", "float8" ->
                cells.stream()
                        .map(cell -> TableCells.text(
                                key.name(), DecimalNode.valueOf(new BigDecimal(cell).stripTrailingZeros())))
                        .toList();
            default ->
                sql.query(
                        "SELECT " + (key.type().equals("citext") ? "lower(cell)" : "cell::" + key.cast() + "::text")
                                + " FROM unnest(?::text[]) WITH ORDINALITY AS given (cell, n) ORDER BY n",
                        row -> row.getString(1),
                        (Object) cells.toArray(String[]::new));
        };
    }
}
