package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.runtime.target.postgres.sql.CopyText;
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
import org.jspecify.annotations.Nullable;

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
                String marks = notes.marks(batch);
                DeliveredRowBitmap.blocks(marks, index -> !staying.get(index))
                        .forEach((key, bits) ->
                                blocks.computeIfAbsent(key, _ -> new BitSet()).or(bits));
                if (staying.isEmpty()) {
                    notes.delete(batch);
                } else {
                    notes.keep(
                            batch,
                            staying.cardinality(),
                            DeliveredRowBitmap.only(marks, staying),
                            only(batch, staying));
                }
            }
        }
        for (Map.Entry<String, Map<String, BitSet>> load : released.entrySet()) {
            new DeliveryLog(notes.sql(), notes.table()).release(load.getKey(), load.getValue());
        }
    }

    /** The content of a batch that has only these of its rows. */
    private byte[] only(UndoTable.Batch batch, BitSet rows) throws SQLException {
        List<List<@Nullable String>> lines = CopyText.read(notes.content(batch)).toList();
        int first = lines.size() - batch.size();
        List<List<@Nullable String>> chosen = new ArrayList<>();
        if (first > 0) {
            // The first line has the ids that the server gave.
            chosen.add(rows.stream()
                    .<@Nullable String>mapToObj(lines.getFirst()::get)
                    .toList());
        }
        rows.stream().forEach(index -> chosen.add(lines.get(first + index)));
        return CopyText.write(chosen);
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
