package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One key within a transaction: its row, its {@link KeyHistory}, and the latest of the writes that loads have noted for
 * it, in the order of their arrival. Each write has the row before it and after it. Events and people leave no note:
 * they show where one write does not lead to the next. It decides what a record or an undo does, and runs no SQL.
 */
final class KeyWrites {
    private final String key;
    private final RowFormat format;
    private final List<Write> writes = new ArrayList<>();
    private final List<Write> dropped = new ArrayList<>();
    private KeyHistory history;
    private @Nullable RowImage row;
    private boolean several;

    /** The write that ends with the row as the statement under way will leave it. */
    private @Nullable Write leading;

    /** One record of a load. */
    static final class Write {
        final String load;
        final String arrival;
        final Effect effect;

        /** Its columns, by their positions in an image. */
        final BitSet columns;

        /** The columns of the writes that were taken out from under it, whose values the row still has. */
        final BitSet inherited = new BitSet();

        /** The key's history without this write and the later ones. */
        final KeyHistory under;

        /** Null if it inserted the row. */
        @Nullable
        RowImage before;

        RowImage after;

        /** Whether the key had several rows, of which the images show one. */
        boolean several;

        /** Whether an undo has passed over it. It stays, so that its delivery is still a repeat. */
        boolean kept;

        boolean unsaved;

        Write(
                String load,
                String arrival,
                Effect effect,
                BitSet columns,
                KeyHistory under,
                @Nullable RowImage before,
                RowImage after) {
            this.load = load;
            this.arrival = arrival;
            this.effect = effect;
            this.columns = columns;
            this.under = under;
            this.before = before;
            this.after = after;
        }

        private BitSet allColumns() {
            var all = (BitSet) columns.clone();
            all.or(inherited);
            return all;
        }
    }

    /**
     * What a record does to the table.
     *
     * @param changed the record's columns to be set in a row that exists
     * @param reverted further columns to be set, which only superseded loads had written
     */
    record Change(
            Effect effect, boolean inserts, List<TableColumn> changed, Map<TableColumn, @Nullable String> reverted) {
        static Change none(Effect effect) {
            return new Change(effect, false, List.of(), Collections.emptyMap());
        }
    }

    KeyWrites(String key, KeyHistory history, RowFormat format) {
        this.key = key;
        this.history = history;
        this.format = format;
    }

    String key() {
        return key;
    }

    KeyHistory history() {
        return history;
    }

    List<Write> writes() {
        return writes;
    }

    List<Write> dropped() {
        return dropped;
    }

    @Nullable
    RowImage row() {
        return row;
    }

    /** Is called for each row that the table has with this key. */
    void found(RowImage image) {
        several = row != null;
        row = image;
    }

    /**
     * Enters a record in the history. If that changes the table, {@link #landed} follows.
     *
     * @param epoch a new {@link KeyHistory#epoch} if the write is to be noted, and else null
     */
    Change write(TableRow record, String arrival, List<TableColumn> keys, @Nullable String epoch) {
        Load load = record.delivery().load();
        if (row == null) {
            history = new KeyHistory();
            writes.clear();
        }
        List<Write> superseded = new ArrayList<>(0);
        for (Write write : writes) {
            if (load != null && load.supersedes().contains(write.load)) {
                superseded.add(write);
            } else if (write.arrival.equals(arrival)) {
                return Change.none(load != null && load.id().equals(write.load) ? write.effect : Effect.ALREADY_THERE);
            }
        }
        if (!superseded.isEmpty() && isEditedSince(superseded.getLast())) {
            return Change.none(Effect.CHANGED_SINCE);
        }
        RowImage state = row;
        Map<TableColumn, @Nullable String> reverted = Collections.emptyMap();
        if (!superseded.isEmpty()) {
            state = drop(superseded);
            reverted = reverted(superseded, state);
        }

        int place = writes.size();
        while (place > 0 && writes.get(place - 1).arrival.compareTo(arrival) > 0) {
            place--;
        }
        boolean late = place < writes.size();
        leading = late
                        && state != null
                        && writes.getLast().after.differences(state).isEmpty()
                ? writes.getLast()
                : null;
        if (epoch != null && history.epoch().isEmpty()) {
            history.setEpoch(epoch);
        }
        KeyHistory under = epoch == null ? history : (late ? writes.get(place).under : history).copy();
        RowImage before = late ? writes.get(place).before : state;
        List<TableColumn> changed = history.add(arrival, record.columns());
        Effect effect = state == null
                ? Effect.INSERTED
                : changed.isEmpty() && history.hasAfter(arrival, later -> !isOfSameLoad(later, arrival, load))
                        ? Effect.NEWER_ROW
                        : Effect.REPLACED;
        RowImage after = late ? slipUnder(place, record, arrival, keys) : state;
        if (epoch != null && load != null) {
            var write = new Write(
                    load.id(),
                    arrival,
                    effect,
                    format.positions(record.columns()),
                    under,
                    before,
                    after == null
                            ? format.arrange(
                                    record.cells(),
                                    record.columns().stream()
                                            .mapToInt(format::position)
                                            .toArray())
                            : after);
            write.several = several;
            write.unsaved = true;
            writes.add(place, write);
            leading = late ? leading : write;
        }
        return new Change(effect, row == null, changed, reverted);
    }

    /** Takes the row as a statement has left it. */
    void landed(RowImage image) {
        if (leading != null && !leading.after.text().equals(image.text())) {
            leading.after = image;
            leading.unsaved = true;
        }
        row = image;
    }

    /**
     * Takes the loads' writes out, and hands their earlier values to the writes on top. Returns their last write if the
     * row is still as that left it; then {@link #reverted} or {@link #keep} follows.
     */
    @Nullable
    Write takeOut(List<Write> own) {
        for (Write write : own) {
            int place = writes.indexOf(write);
            if (row == null) {
                dropped.add(writes.remove(place));
            } else if (!leadsToNext(place)) {
                keep(write);
            } else if (place == writes.size() - 1) {
                return write;
            } else {
                remove(place);
            }
        }
        return null;
    }

    void keep(Write write) {
        write.kept = true;
        write.unsaved = true;
    }

    /** The row is as it was before the last write. Returns whether {@link #landed} must follow. */
    boolean reverted() {
        int last = writes.size() - 1;
        leading = last > 0 && leadsToNext(last - 1) ? writes.get(last - 1) : null;
        remove(last);
        return leading != null;
    }

    boolean hasSeveralRows() {
        return several || writes.stream().anyMatch(write -> write.several);
    }

    /** Returns the row as it would be without these writes. */
    private @Nullable RowImage drop(List<Write> superseded) {
        RowImage state = row;
        for (Write write : superseded) {
            int place = writes.indexOf(write);
            if (place == writes.size() - 1 && row != null && leadsToNext(place)) {
                state = write.before == null ? null : write.before.completedBy(row);
            }
            remove(place);
        }
        return state;
    }

    private Map<TableColumn, @Nullable String> reverted(List<Write> superseded, @Nullable RowImage state) {
        var positions = new BitSet();
        if (state == null) {
            superseded.forEach(write -> positions.or(write.allColumns()));
        } else {
            positions.or(state.differences(Objects.requireNonNull(row)));
        }
        Map<TableColumn, @Nullable String> values = new LinkedHashMap<>();
        positions.stream()
                .forEach(i -> values.put(
                        format.columns().get(i),
                        state == null ? RowImage.DEFAULT : state.cells().get(i)));
        return values;
    }

    private void remove(int place) {
        Write write = writes.get(place);
        if (place < writes.size() - 1 && leadsToNext(place)) {
            Write next = writes.get(place + 1);
            next.inherited.or(write.allColumns());
            next.unsaved = true;
            next.before = write.before == null ? null : write.before.completedBy(Objects.requireNonNull(next.before));
        } else if (place > 0 && hasEventAfter(place)) {
            // Its values stay under the event, and must not look like a person's change to the write below.
            Write below = writes.get(place - 1);
            List<@Nullable String> cells = new ArrayList<>(below.after.cells());
            write.allColumns().stream()
                    .forEach(i -> cells.set(i, write.after.cells().get(i)));
            below.after = new RowImage(cells);
            below.unsaved = true;
        }
        dropped.add(writes.remove(place));
        for (Write later : writes.subList(place, writes.size())) {
            if (!later.under.remove(write.arrival, write.under)) {
                return;
            }
            later.unsaved = true;
        }
        history.remove(write.arrival, write.under);
    }

    /** Gives the later writes the images that they would have if the record had come in time. Returns the row after it. */
    private RowImage slipUnder(int place, TableRow record, String arrival, List<TableColumn> keys) {
        Write next = writes.get(place);
        if (next.before == null) {
            List<@Nullable String> fresh = new ArrayList<>(next.after.cells());
            next.allColumns().stream()
                    .filter(i -> isSettable(format.columns().get(i), keys))
                    .forEach(i -> fresh.set(i, RowImage.DEFAULT));
            next.before = new RowImage(fresh);
            next.unsaved = true;
        }
        RowImage after = overlay(next.before, record, record.columns(), keys);
        for (Write later : writes.subList(place, writes.size())) {
            List<TableColumn> visible = later.under.add(arrival, record.columns());
            if (visible.isEmpty()) {
                break;
            }
            later.before = overlay(Objects.requireNonNull(later.before), record, visible, keys);
            later.after = overlay(
                    later.after,
                    record,
                    visible.stream()
                            .filter(column ->
                                    format.position(column) >= 0 && !later.columns.get(format.position(column)))
                            .toList(),
                    keys);
            later.unsaved = true;
        }
        return after;
    }

    private RowImage overlay(RowImage image, TableRow record, List<TableColumn> columns, List<TableColumn> keys) {
        List<@Nullable String> cells = new ArrayList<>(image.cells());
        for (TableColumn column : columns) {
            if (isSettable(column, keys) && format.position(column) >= 0) {
                cells.set(format.position(column), record.cell(column));
            }
        }
        return new RowImage(cells);
    }

    private static boolean isSettable(TableColumn column, List<TableColumn> keys) {
        return !keys.contains(column) && !column.identity();
    }

    /** Whether nothing has touched the row between this write and the next, or since if it is the last. */
    private boolean leadsToNext(int place) {
        Write write = writes.get(place);
        return !write.several
                && !several
                && !hasEventAfter(place)
                && changesAfter(place).isEmpty();
    }

    /** A trigger may have changed any column for an event, so after one only the write's own columns count. */
    private boolean isEditedSince(Write first) {
        for (int place = writes.indexOf(first); place < writes.size() && !several; place++) {
            BitSet changes = changesAfter(place);
            if (hasEventAfter(place)) {
                changes.and(writes.get(place).columns);
                changes.andNot(format.positions(
                        historyAfter(place).writtenAfter(writes.get(place).arrival, format.columns())));
            }
            if (!changes.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private BitSet changesAfter(int place) {
        RowImage next = place == writes.size() - 1 ? row : writes.get(place + 1).before;
        return writes.get(place).after.differences(Objects.requireNonNull(next));
    }

    private boolean hasEventAfter(int place) {
        return historyAfter(place).hasAfter(writes.get(place).arrival, _ -> true);
    }

    private KeyHistory historyAfter(int place) {
        return place == writes.size() - 1 ? history : writes.get(place + 1).under;
    }

    /** Without notes, the records of one file are known by their common time of arrival. */
    private boolean isOfSameLoad(String later, String arrival, @Nullable Load load) {
        for (Write write : writes) {
            if (write.arrival.equals(later)) {
                return load != null && write.load.equals(load.id());
            }
        }
        return later.regionMatches(0, arrival, 0, arrival.indexOf(' '));
    }
}
