package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One key within a transaction: its row, its {@link KeyHistory}, and the latest of the writes that loads have noted for
 * it, in the order of their arrival. Each write has the row before it and after it. Events and people leave no note:
 * they show where one write does not lead to the next. It keeps that chain whole as writes are taken out, and
 * {@link RecordPlanner} puts records into it. Neither runs SQL.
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

        BitSet allColumns() {
            var all = (BitSet) columns.clone();
            all.or(inherited);
            return all;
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

    /** A key that has no row starts another history with its next record. */
    void restartIfDeleted() {
        if (row == null) {
            history = new KeyHistory();
            writes.clear();
        }
    }

    /** Names the write that ends with the row as the coming statement will leave it, if one does. */
    void setLeading(@Nullable Write write) {
        leading = write;
    }

    /** Adds a write that is to be saved. */
    void add(int place, Write write) {
        write.several = several;
        write.unsaved = true;
        writes.add(place, write);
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

    void remove(int place) {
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

    /** Whether nothing has touched the row between this write and the next, or since if it is the last. */
    boolean leadsToNext(int place) {
        Write write = writes.get(place);
        return !write.several
                && !several
                && !hasEventAfter(place)
                && changesAfter(place).isEmpty();
    }

    /** A trigger may have changed any column for an event, so after one only the write's own columns count. */
    boolean isEditedSince(Write first) {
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
}
