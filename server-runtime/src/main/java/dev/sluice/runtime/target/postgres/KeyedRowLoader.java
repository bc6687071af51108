package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts or updates rows by their keys, in one transaction. The table ends up as if they had come one by one. */
final class KeyedRowLoader {
    private static final int DIGEST_LENGTH = 32;
    private static final int EPOCH_LENGTH = 8;
    // Until a transaction ends, each update of a row reads all the versions that its earlier updates left.
    private static final int MAX_ROUNDS = 100;

    private final SqlSession sql;
    private final PostgresTable table;
    private final UndoTable notes;
    private final DeliveryLog log;
    private final List<TableColumn> keys;
    private final RowFormat format;
    private final KeyWriteStore store;
    private final boolean undoable;
    private final String epoch = UUID.randomUUID().toString().substring(0, EPOCH_LENGTH);

    /** Whether the values of the rows are needed, and not only whether they exist. */
    private boolean images;

    private record Keyed(TableRow row, String digest, String arrival) {}

    /** Rows that one statement can write: they have the same columns, and change or reset the same ones in a row that exists. */
    private record Shape(
            boolean inserts, List<TableColumn> columns, List<TableColumn> changed, List<TableColumn> reset) {}

    private record Planned(KeyWrites key, TableRow row) {}

    KeyedRowLoader(UndoTable notes) {
        this.sql = notes.sql();
        this.table = notes.table();
        this.notes = notes;
        this.log = new DeliveryLog(sql, table);
        this.keys = table.columnsOf(notes.keyFields());
        this.format = new RowFormat(table);
        this.store = new KeyWriteStore(notes, format);
        this.undoable = table.notes() == PostgresTable.Notes.USABLE
                && table.readable()
                && format.columns().containsAll(keys);
    }

    /** The rows must be in the order of their arrival. Writes nothing, and returns false, if they repeat a key too often. */
    boolean load(List<TableRow> rows, EffectListener effects) throws SQLException {
        List<String> digests = keyDigests(rows);
        // A statement can change a row only once, so the first round writes each key's first record, and so on.
        List<List<Keyed>> rounds = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            int round = counts.merge(digests.get(i), 1, Integer::sum);
            if (round > MAX_ROUNDS) {
                return false;
            } else if (round > rounds.size()) {
                rounds.add(new ArrayList<>());
            }
            rounds.get(round - 1)
                    .add(new Keyed(
                            rows.get(i), digests.get(i), rows.get(i).delivery().arrivalOrder()));
        }
        Map<String, String> expected = entriesIfNew(rounds);
        Map<String, String> known = log.lock(expected);
        Map<String, KeyWrites> states = read(rounds.getFirst(), known, rows);
        for (List<Keyed> round : rounds) {
            write(round, states, effects);
        }

        Map<String, String> entries = new HashMap<>();
        states.forEach((digest, key) -> {
            String entry = key.history().entry();
            if (!entry.equals(known.getOrDefault(digest, expected.get(digest)))) {
                entries.put(digest, entry);
            }
        });
        log.write(entries);
        if (images) {
            store.save(states.values());
        }
        noteBatches(rounds, states);
        return true;
    }

    /** The entries that the keys get if they are new, which saves writing those twice. */
    private Map<String, String> entriesIfNew(List<List<Keyed>> rounds) {
        Map<String, KeyHistory> histories = new HashMap<>();
        rounds.stream().flatMap(List::stream).forEach(keyed -> {
            KeyHistory history = histories.computeIfAbsent(keyed.digest(), _ -> new KeyHistory());
            history.add(keyed.arrival(), keyed.row().columns());
            if (isNoted(keyed.row())) {
                history.setEpoch(epoch);
            }
        });
        return histories.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().entry()));
    }

    /** Noted writes are read only for a record that comes late, is repeated, or supersedes some. */
    private Map<String, KeyWrites> read(List<Keyed> firsts, Map<String, String> known, List<TableRow> rows)
            throws SQLException {
        Set<String> superseded = rows.stream()
                .flatMap(row -> Stream.ofNullable(row.delivery().load()))
                .distinct()
                .flatMap(load -> load.supersedes().stream())
                .collect(Collectors.toSet());
        String firstSuperseded = undoable && !superseded.isEmpty() ? notes.firstArrival(superseded) : null;
        Map<String, KeyWrites> states = new HashMap<>();
        List<KeyWrites> inOrder = new ArrayList<>();
        Map<KeyWrites, String> starts = new HashMap<>();
        for (Keyed first : firsts) {
            KeyHistory history = KeyHistory.parse(known.getOrDefault(first.digest(), ""), table.columns());
            var key = new KeyWrites(first.digest(), history, format);
            states.put(first.digest(), key);
            inOrder.add(key);
            String start = firstSuperseded != null && firstSuperseded.compareTo(first.arrival()) < 0
                    ? firstSuperseded
                    : first.arrival();
            if (undoable && !history.epoch().isEmpty() && !history.endsBefore(start)) {
                starts.put(key, start);
            }
        }
        if (!starts.isEmpty()) {
            store.read(List.copyOf(starts.keySet()), key -> Objects.requireNonNull(starts.get(key)));
        }
        images = !starts.isEmpty() || rows.stream().anyMatch(this::isNoted);
        store.readRows(
                keys,
                firsts.stream().map(first -> address(first.row())).toList(),
                images,
                images,
                (image, i) -> inOrder.get(i).found(image));
        return states;
    }

    private void write(List<Keyed> round, Map<String, KeyWrites> states, EffectListener effects) throws SQLException {
        Map<Shape, List<Planned>> shapes = new LinkedHashMap<>();
        for (Keyed keyed : round) {
            KeyWrites key = Objects.requireNonNull(states.get(keyed.digest()));
            RecordPlanner.Change change = new RecordPlanner(key, format, keys)
                    .plan(keyed.row(), keyed.arrival(), isNoted(keyed.row()) ? epoch : null);
            if (change.effect() != Effect.INSERTED) {
                effects.report(keyed.row().delivery(), change.effect());
            }
            TableRow row = keyed.row();
            List<TableColumn> changed = change.changed();
            List<TableColumn> reset = new ArrayList<>(0);
            for (Map.Entry<TableColumn, @Nullable String> reverted :
                    change.reverted().entrySet()) {
                TableColumn column = reverted.getKey();
                if (changed.contains(column) || keys.contains(column) || column.identity()) {
                    continue;
                }
                if (RowImage.DEFAULT.equals(reverted.getValue())) {
                    reset.add(column);
                } else {
                    row = row.with(column, reverted.getValue());
                    changed = Stream.concat(changed.stream(), Stream.of(column)).toList();
                }
            }
            if (!changed.isEmpty() || !reset.isEmpty()) {
                shapes.computeIfAbsent(
                                new Shape(change.inserts(), row.columns(), changed, reset), _ -> new ArrayList<>())
                        .add(new Planned(key, row));
            }
        }
        for (Map.Entry<Shape, List<Planned>> group : shapes.entrySet()) {
            write(group.getKey(), group.getValue());
        }
    }

    private void write(Shape shape, List<Planned> rows) throws SQLException {
        var statements = new RowStatements(table, keys, shape.columns());
        Object[] cells = statements.parameters(rows.stream().map(Planned::row).toList());
        Optional<String> identity = statements.findChangedIdentity(shape.inserts() ? List.of() : shape.changed());
        if (identity.isPresent() && !sql.query(identity.get(), _ -> true, cells).isEmpty()) {
            throw new SQLException(
                    "The key's row has another value in an identity column, which cannot change.", "23000");
        }
        String statement = shape.inserts()
                ? statements.insert()
                : statements.update(shape.changed(), shape.reset()).orElse(null);
        if (statement == null) {
            return;
        }
        if (images && table.isPlain()) {
            sql.query(
                    statement + " RETURNING " + format.expression() + (shape.inserts() ? "" : ", s.n"),
                    row -> {
                        rows.get((shape.inserts() ? row.getRow() : row.getInt(2)) - 1)
                                .key()
                                .landed(new RowImage(row.getString(1)));
                        return true;
                    },
                    cells);
            return;
        }
        // UPDATE silently passes over a row that a policy lets the user see but not change.
        if (sql.update(statement, cells) < rows.size() && table.rowSecurity() && !shape.inserts()) {
            throw new SQLException("Row-level security does not let the user change the key's row.", "44000");
        }
        if (images) {
            store.readRows(
                    keys,
                    rows.stream().map(planned -> address(planned.row())).toList(),
                    true,
                    false,
                    (image, i) -> rows.get(i).key().landed(image));
        } else {
            rows.forEach(planned -> planned.key().landed(new RowImage("()")));
        }
    }

    private void noteBatches(List<List<Keyed>> rounds, Map<String, KeyWrites> states) throws SQLException {
        Map<String, String> firsts = new HashMap<>();
        Map<String, Set<String>> digests = new HashMap<>();
        rounds.stream().flatMap(List::stream).forEach(keyed -> {
            Load load = keyed.row().delivery().load();
            if (load != null
                    && (!undoable
                            || Objects.requireNonNull(states.get(keyed.digest())).writes().stream()
                                    .anyMatch(write -> write.unsaved && write.load.equals(load.id())))) {
                firsts.merge(load.id(), keyed.arrival(), (a, b) -> a.compareTo(b) < 0 ? a : b);
                digests.computeIfAbsent(load.id(), _ -> new HashSet<>()).add(keyed.digest());
            }
        });
        for (Map.Entry<String, Set<String>> load : digests.entrySet()) {
            String first = Objects.requireNonNull(firsts.get(load.getKey()));
            if (undoable) {
                notes.addBatch(
                        load.getKey(),
                        first,
                        load.getValue().size(),
                        "",
                        "",
                        String.join("\n", load.getValue()).getBytes(StandardCharsets.UTF_8));
            } else {
                log.markUnnoted(notes.scope(load.getKey()));
            }
        }
    }

    private boolean isNoted(TableRow row) {
        return undoable && row.delivery().load() != null;
    }

    private List<@Nullable String> address(TableRow row) {
        List<@Nullable String> address = new ArrayList<>(keys.size());
        keys.forEach(key -> address.add(row.cell(key)));
        return address;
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
