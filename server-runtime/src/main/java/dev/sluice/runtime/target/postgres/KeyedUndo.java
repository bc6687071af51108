package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.postgres.sql.GuardedChanges;
import dev.sluice.runtime.target.postgres.sql.GuardedChanges.Refusal;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import dev.sluice.runtime.target.postgres.sql.RowSelector;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.TargetProblems;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes back the writes of loads to a table with keys, or works out what that would do. */
final class KeyedUndo {
    private final UndoTable notes;
    private final SqlSession sql;
    private final PostgresTable table;
    private final Set<String> loads;
    private final GuardedChanges changes;
    private final DeliveryLog log;
    private final RowFormat format;
    private final KeyWriteStore store;
    private final List<TableColumn> keys;

    /** The starts of the digests that a preview has counted. */
    private final Set<Long> seen = new HashSet<>();

    /** A row that is to get back what it had before its last write. */
    private record Revert(KeyWrites key, KeyWrites.Write write, RowImage now, List<String> address) {}

    KeyedUndo(UndoTable notes, Set<String> loads, GuardedChanges changes) {
        this.notes = notes;
        this.sql = notes.sql();
        this.table = notes.table();
        this.loads = loads;
        this.changes = changes;
        this.log = new DeliveryLog(sql, table);
        this.format = new RowFormat(table);
        this.store = new KeyWriteStore(notes, format);
        this.keys = table.columnsOf(notes.keyFields());
        if (table.exists() && keys.size() < notes.keyFields().size()) {
            throw new ProblemException(TargetProblems.refused(
                    "the table " + table.name() + " no longer has the key columns "
                            + String.join(", ", notes.keyFields()),
                    "Give the columns their names back, and try again."));
        }
    }

    /** Deletes the writes of a batch's load to its keys. */
    static void forget(UndoTable notes, UndoTable.Batch batch) throws SQLException {
        Set<String> digests = digests(notes, List.of(batch));
        lock(new DeliveryLog(notes.sql(), notes.table()), digests);
        new KeyWriteStore(notes, new RowFormat(notes.table())).forget(batch.load(), digests);
    }

    /** Deals with all the loads' writes to the keys of these batches. {@code tallies} are by load. */
    void takeBack(List<UndoTable.Batch> batches, Function<String, UndoTally> tallies) throws SQLException {
        Set<String> digests = digests(notes, batches);
        if (changes.isPreview()) {
            digests.removeIf(digest -> !seen.add(HexFormat.fromHexDigitsToLong(digest, 0, Long.BYTES * 2)));
        }
        Map<String, String> entries = changes.isPreview() ? log.read(digests) : lock(log, digests);
        List<KeyWrites> states = digests.stream()
                .map(digest -> new KeyWrites(
                        digest, KeyHistory.parse(entries.getOrDefault(digest, ""), table.columns()), format))
                .toList();
        String first = Objects.requireNonNullElse(notes.firstArrival(loads), "");
        Map<String, List<KeyWrites.Write>> outdated = store.read(states, _ -> first);
        List<KeyWrites> written = new ArrayList<>();
        for (KeyWrites key : states) {
            List<KeyWrites.Write> lost = own(outdated.getOrDefault(key.key(), List.of()));
            key.dropped().addAll(lost);
            if (!own(key.writes()).isEmpty()) {
                written.add(key);
            } else if (!lost.isEmpty()) {
                tallies.apply(lost.getLast().load).gone();
            }
        }
        if (table.exists()) {
            store.readRows(
                    keys,
                    written.stream()
                            .map(key -> cells(key.writes().getLast().after, keys))
                            .toList(),
                    true,
                    !changes.isPreview(),
                    (image, i) -> written.get(i).found(image));
        }
        revert(decide(written, tallies), tallies);
        if (!changes.isPreview()) {
            store.save(states);
            log.write(written.stream()
                    .filter(key -> !key.dropped().isEmpty())
                    .collect(Collectors.toMap(
                            KeyWrites::key, key -> key.history().entry())));
            for (UndoTable.Batch batch : batches) {
                notes.markDone(batch);
            }
        }
    }

    /** Counts the keys whose rows are gone or changed, and returns the others. */
    private List<Revert> decide(List<KeyWrites> written, Function<String, UndoTally> tallies) {
        List<Revert> reverts = new ArrayList<>();
        for (KeyWrites key : written) {
            List<KeyWrites.Write> own = own(key.writes());
            UndoTally tally = tallies.apply(own.getLast().load);
            Refusal hidden = key.row() == null ? changes.ifNotFound() : null;
            if (hidden != null) {
                own.forEach(key::keep);
                tally.kept(new UndoApi.Row(hidden.action(), format.json(own.getLast().after), null, hidden.detail()));
                continue;
            }
            boolean several = key.hasSeveralRows();
            KeyWrites.Write last = key.takeOut(own);
            RowImage now = key.row();
            if (now == null) {
                tally.gone();
            } else if (last != null) {
                reverts.add(new Revert(
                        key,
                        last,
                        now,
                        cells(now, keys).stream().map(String::valueOf).toList()));
            } else {
                tally.kept(new UndoApi.Row(
                        several ? Action.REFUSED : Action.CHANGED_SINCE,
                        format.json(now),
                        null,
                        several ? "Several rows have its key." : null));
            }
        }
        return reverts;
    }

    private void revert(List<Revert> reverts, Function<String, UndoTally> tallies) throws SQLException {
        RowSelector selector = RowSelector.byKey(keys);
        Map<List<String>, Refusal> kept = changes.delete(
                selector,
                reverts.stream()
                        .filter(revert -> revert.write().before == null)
                        .map(Revert::address)
                        .toList());
        List<List<String>> blocked = List.copyOf(kept.keySet());
        restore(reverts.stream().filter(revert -> revert.write().before != null).toList(), kept);
        // A restored row may no longer refer to one that had to stay.
        if (changes.foreignKeys().includeOwn() && !changes.isPreview()) {
            blocked.forEach(kept::remove);
            kept.putAll(changes.delete(selector, blocked));
        }
        List<Revert> toReread = new ArrayList<>();
        for (Revert revert : reverts) {
            UndoTally tally = tallies.apply(revert.write().load);
            Refusal refusal = kept.get(revert.address());
            RowImage before = revert.write().before;
            if (refusal != null) {
                revert.key().keep(revert.write());
                tally.kept(new UndoApi.Row(refusal.action(), format.json(revert.now()), null, refusal.detail()));
                continue;
            }
            if (before == null) {
                tally.removed(() -> new UndoApi.Row(Action.REMOVED, format.json(revert.now()), null, null));
            } else {
                tally.restored(() -> new UndoApi.Row(
                        Action.RESTORED,
                        format.json(revert.now()),
                        format.json(before.completedBy(revert.now())),
                        null));
            }
            if (revert.key().reverted() && !changes.isPreview()) {
                toReread.add(revert);
            }
        }
        // What a trigger or a default makes of the restored row must not look like a person's change to the write
        // below.
        if (!toReread.isEmpty()) {
            store.readRows(
                    keys,
                    toReread.stream().map(revert -> cells(revert.now(), keys)).toList(),
                    true,
                    false,
                    (image, i) -> toReread.get(i).key().landed(image));
        }
    }

    /** One statement sets the columns that differ in any of its rows, as each statement may have to read the whole table. */
    private void restore(List<Revert> reverts, Map<List<String>, Refusal> kept) throws SQLException {
        var differing = new BitSet();
        Map<List<TableColumn>, List<Revert>> byReset = new HashMap<>();
        for (Revert revert : reverts) {
            RowImage earlier = earlier(revert);
            BitSet differences = earlier.differences(revert.now());
            differing.or(differences);
            if (!differences.isEmpty()) {
                byReset.computeIfAbsent(
                                differences.stream()
                                        .filter(i -> RowImage.DEFAULT.equals(
                                                earlier.cells().get(i)))
                                        .mapToObj(format.columns()::get)
                                        .toList(),
                                _ -> new ArrayList<>())
                        .add(revert);
            }
        }
        for (Map.Entry<List<TableColumn>, List<Revert>> group : byReset.entrySet()) {
            List<TableColumn> columns = Stream.concat(
                            keys.stream(), differing.stream().mapToObj(format.columns()::get))
                    .filter(column -> !group.getKey().contains(column))
                    .distinct()
                    .toList();
            var statements = new RowStatements(table, keys, columns);
            Optional<String> update = statements.update(columns, group.getKey());
            if (update.isPresent()) {
                changes.update(
                                group.getValue(),
                                some -> sql.update(
                                        update.get(),
                                        statements.parametersOfCells(some.stream()
                                                .map(revert -> cells(earlier(revert), columns))
                                                .toList())))
                        .forEach((revert, refusal) -> kept.put(revert.address(), refusal));
            }
        }
    }

    private static RowImage earlier(Revert revert) {
        return Objects.requireNonNull(revert.write().before).completedBy(revert.now());
    }

    private List<@Nullable String> cells(RowImage image, List<TableColumn> columns) {
        List<@Nullable String> cells = new ArrayList<>(columns.size());
        columns.forEach(column -> cells.add(image.cells().get(format.position(column))));
        return cells;
    }

    private List<KeyWrites.Write> own(List<KeyWrites.Write> writes) {
        return writes.stream()
                .filter(write -> !write.kept && loads.contains(write.load))
                .toList();
    }

    private static Map<String, String> lock(DeliveryLog log, Set<String> digests) throws SQLException {
        return log.lock(digests.stream().collect(Collectors.toMap(digest -> digest, _ -> "")));
    }

    private static Set<String> digests(UndoTable notes, List<UndoTable.Batch> batches) throws SQLException {
        Set<String> digests = new LinkedHashSet<>();
        for (UndoTable.Batch batch : batches) {
            new String(notes.content(batch), StandardCharsets.UTF_8).lines().forEach(digests::add);
        }
        return digests;
    }
}
