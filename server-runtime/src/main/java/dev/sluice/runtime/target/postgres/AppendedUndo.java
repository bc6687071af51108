package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.postgres.sql.GuardedChanges;
import dev.sluice.runtime.target.postgres.sql.GuardedChanges.Refusal;
import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Removes the rows that loads appended to a table without keys, or works out what that would do. */
final class AppendedUndo {
    private final UndoTable notes;
    private final GuardedChanges changes;
    private final RowFormat format;
    private final AppendedRowFinder finder;

    AppendedUndo(UndoTable notes, GuardedChanges changes) {
        this.notes = notes;
        this.changes = changes;
        this.format = new RowFormat(notes.table());
        this.finder = new AppendedRowFinder(
                notes,
                format,
                !notes.table().isPlain() || !changes.foreignKeys().isEmpty());
    }

    /** What it finds holds until the transaction ends, whose lock on the table keeps a rewrite from moving the rows. */
    List<AppendedRowFinder.Found> find(List<UndoTable.Batch> batches) throws SQLException {
        return finder.find(batches);
    }

    /** {@code tallies} are by load. */
    void takeBack(List<AppendedRowFinder.Found> batches, Function<String, UndoTally> tallies) throws SQLException {
        List<List<List<String>>> addresses =
                batches.stream().map(AppendedRowFinder.Found::addresses).toList();
        Map<List<String>, Refusal> kept = changes.delete(
                finder.selector(),
                addresses.stream()
                        .flatMap(List::stream)
                        .filter(address -> !address.isEmpty())
                        .toList());
        Map<String, Map<String, BitSet>> released = new HashMap<>();
        for (int i = 0; i < batches.size(); i++) {
            UndoTable.Batch batch = batches.get(i).batch;
            BitSet staying = count(batches.get(i), addresses.get(i), kept, tallies.apply(batch.load()));
            if (!changes.isPreview()) {
                Map<String, BitSet> blocks = released.computeIfAbsent(batch.load(), _ -> new HashMap<>());
                int index = 0;
                for (DeliveredRowBitmap.Span span : Json.read(notes.marks(batch), DeliveredRowBitmap.Span[].class)) {
                    BitSet bits = blocks.computeIfAbsent(span.key(), _ -> new BitSet());
                    for (int bit = span.first(); bit < span.first() + span.size(); bit++) {
                        bits.set(bit, bits.get(bit) || !staying.get(index));
                        index++;
                    }
                }
                notes.delete(batch);
            }
        }
        for (Map.Entry<String, Map<String, BitSet>> load : released.entrySet()) {
            new DeliveryLog(notes.sql(), notes.table()).release(load.getKey(), load.getValue());
        }
    }

    /** Returns the indexes of the rows that stay. */
    private BitSet count(
            AppendedRowFinder.Found found,
            List<List<String>> addresses,
            Map<List<String>, Refusal> kept,
            UndoTally tally)
            throws SQLException {
        var staying = new BitSet();
        List<RowImage> images = new ArrayList<>();
        for (int i = 0; i < addresses.size(); i++) {
            int index = i;
            RowImage changed = found.changedTo(i);
            Refusal refusal = addresses.get(i).isEmpty()
                    ? changes.ifNotFound()
                    : kept.isEmpty() ? null : kept.get(addresses.get(i));
            staying.set(i, changed != null || refusal != null);
            if (changed != null) {
                tally.kept(new UndoApi.Row(Action.CHANGED_SINCE, format.json(changed), null, null));
            } else if (refusal != null) {
                tally.kept(new UndoApi.Row(refusal.action(), json(found, images, i), null, refusal.detail()));
            } else if (addresses.get(i).isEmpty()) {
                tally.gone();
            } else {
                tally.removed(() -> new UndoApi.Row(Action.REMOVED, json(found, images, index), null, null));
            }
        }
        return staying;
    }

    /** Fills {@code images} when the first row is asked for. */
    private JsonNode json(AppendedRowFinder.Found found, List<RowImage> images, int index) throws SQLException {
        if (images.isEmpty()) {
            images.addAll(found.images());
        }
        return format.json(images.get(index));
    }
}
