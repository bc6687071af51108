package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.KeyWrites.Write;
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

/** Decides what one record does to its key's row, and puts it among the key's writes in the order of their arrival. */
final class RecordPlanner {
    private final KeyWrites key;
    private final List<Write> writes;
    private final @Nullable RowImage row;
    private final RowFormat format;
    private final List<TableColumn> keys;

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

    RecordPlanner(KeyWrites key, RowFormat format, List<TableColumn> keys) {
        this.key = key;
        this.writes = key.writes();
        this.row = key.row();
        this.format = format;
        this.keys = keys;
    }

    /**
     * Enters a record in the history. If that changes the table, {@link KeyWrites#landed} follows.
     *
     * @param epoch a new {@link KeyHistory#epoch} if the write is to be noted, and else null
     */
    Change plan(TableRow record, String arrival, @Nullable String epoch) {
        Load load = record.delivery().load();
        key.restartIfDeleted();
        KeyHistory history = key.history();
        List<Write> superseded = new ArrayList<>(0);
        for (Write write : writes) {
            if (load != null && load.supersedes().contains(write.load)) {
                superseded.add(write);
            } else if (write.arrival.equals(arrival)) {
                return Change.none(load != null && load.id().equals(write.load) ? write.effect : Effect.ALREADY_THERE);
            }
        }
        if (!superseded.isEmpty() && key.isEditedSince(superseded.getLast())) {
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
        Write leading = late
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
        RowImage after = late ? slipUnder(place, record, arrival) : state;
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
            key.add(place, write);
            leading = late ? leading : write;
        }
        key.setLeading(leading);
        return new Change(effect, row == null, changed, reverted);
    }

    /** Returns the row as it would be without these writes. */
    private @Nullable RowImage drop(List<Write> superseded) {
        RowImage state = row;
        for (Write write : superseded) {
            int place = writes.indexOf(write);
            if (place == writes.size() - 1 && row != null && key.leadsToNext(place)) {
                state = write.before == null ? null : write.before.completedBy(row);
            }
            key.remove(place);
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

    /** Gives the later writes the images that they would have if the record had come in time. Returns the row after it. */
    private RowImage slipUnder(int place, TableRow record, String arrival) {
        Write next = writes.get(place);
        if (next.before == null) {
            List<@Nullable String> fresh = new ArrayList<>(next.after.cells());
            next.allColumns().stream()
                    .filter(i -> isSettable(format.columns().get(i)))
                    .forEach(i -> fresh.set(i, RowImage.DEFAULT));
            next.before = new RowImage(fresh);
            next.unsaved = true;
        }
        RowImage after = overlay(next.before, record, record.columns());
        for (Write later : writes.subList(place, writes.size())) {
            List<TableColumn> visible = later.under.add(arrival, record.columns());
            if (visible.isEmpty()) {
                break;
            }
            later.before = overlay(Objects.requireNonNull(later.before), record, visible);
            later.after = overlay(
                    later.after,
                    record,
                    visible.stream()
                            .filter(column ->
                                    format.position(column) >= 0 && !later.columns.get(format.position(column)))
                            .toList());
            later.unsaved = true;
        }
        return after;
    }

    private RowImage overlay(RowImage image, TableRow record, List<TableColumn> columns) {
        List<@Nullable String> cells = new ArrayList<>(image.cells());
        for (TableColumn column : columns) {
            if (isSettable(column) && format.position(column) >= 0) {
                cells.set(format.position(column), record.cell(column));
            }
        }
        return new RowImage(cells);
    }

    private boolean isSettable(TableColumn column) {
        return !keys.contains(column) && !column.identity();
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
