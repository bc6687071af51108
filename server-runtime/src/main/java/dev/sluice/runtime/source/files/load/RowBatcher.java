package dev.sluice.runtime.source.files.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.engine.RepeatFinder;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.work.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one entry's rows into batches. Ids and cuts depend on the rows alone, so every try, resumption and repeat of a run
 * makes the same ones.
 */
final class RowBatcher {
    private static final int MAX_ROWS = 1000;
    private static final int MIN_ROWS = 100;
    static final long MAX_BYTES = 4L << 20;
    // Each batch becomes an object in such a target, and query engines are slow over many small ones.
    private static final int LARGE_BATCH_FACTOR = 10;
    private static final long BYTES_PER_VALUE = 64;

    private final RunLease lease;
    private final RowBatch.Context file;
    private final RowReader reader;
    private final RepeatFinder finder;
    private final int firstCut;
    private final int rowsPerBatch;
    private final long bytesPerBatch;

    private long rows;
    private long lastLine;
    private @Nullable RepeatedKey lastRepeats;

    RowBatcher(LivePipeline pipeline, RunLease lease, ObjectVersion object, FileEntry.Opened entry, HoldRules rules) {
        this.lease = lease;
        this.reader = new RowReader(entry);
        this.finder = new RepeatFinder(pipeline.pipeline());
        // The limits are checked between batches, so low limits need early cuts.
        this.firstCut = rules.holdAfterFirst();
        int factor = pipeline.pipeline().writesObjects() ? LARGE_BATCH_FACTOR : 1;
        this.rowsPerBatch = Math.clamp(rules.maxFailures(), MIN_ROWS, MAX_ROWS * factor);
        this.bytesPerBatch = factor == 1 ? MAX_BYTES : MAX_BYTES * 3;
        String idPrefix = RowIds.prefix(lease.run(), object, entry.number());
        this.file = new RowBatch.Context(pipeline.ids(), lease.run(), object, entry, idPrefix);
    }

    /** Skips the rows before the checkpoint. False if they no longer end on the line where they did. */
    boolean skip(long count, long line) throws IOException {
        while (rows < count) {
            if (nextRow() == null) {
                return damage().isPresent();
            }
        }
        return lastLine == line;
    }

    /** Null after the last. */
    @Nullable
    RowBatch next(LongSupplier bytesRead) throws IOException {
        long first = rows + 1;
        List<FileRow> batch = new ArrayList<>();
        Map<Long, RepeatedKey> repeats = new HashMap<>();
        long bytes = 0;
        boolean corrections = false;
        for (FileRow row = nextRow(); row != null; row = nextRow()) {
            batch.add(row);
            if (lastRepeats != null) {
                repeats.put(rows, lastRepeats);
            }
            JsonNode content = switch (row) {
                case FileRow.Parsed parsed -> parsed.record();
                case FileRow.Unreadable unreadable -> TextNode.valueOf(unreadable.text());
            };
            bytes += weight(content);
            corrections |= content.has(FailureExport.ID_COLUMN);
            if (rows % rowsPerBatch == 0 || rows == firstCut || bytes >= bytesPerBatch) {
                break;
            }
        }
        boolean needsHistory = !batch.isEmpty() && (lease.nextBatchMayBeLogged() || corrections);
        return batch.isEmpty()
                ? null
                : new RowBatch(file, first, batch, repeats, bytesRead.getAsLong(), bytes, corrections, needsHistory);
    }

    /** Why the rows ended before the entry did. */
    Optional<String> damage() {
        return finder.isFull() ? Optional.of(RepeatFinder.TOO_MANY_KEYS) : reader.damage();
    }

    /** The finder sees skipped rows too, so a run that goes on from its checkpoint finds the same repeats. */
    private @Nullable FileRow nextRow() throws IOException {
        FileRow row = finder.isFull() ? null : reader.next();
        lastRepeats = null;
        if (finder.isNeeded() && row instanceof FileRow.Parsed parsed) {
            Message message = file.message(rows + 1, row, null);
            lastRepeats = finder.next(
                    parsed.record(),
                    message.metadata(),
                    Objects.requireNonNull(message.source()).formats());
            if (finder.isFull()) {
                return null;
            }
        }
        if (row != null) {
            rows++;
            lastLine = row.line();
        }
        return row;
    }

    /** Roughly the memory that a value takes. */
    private static long weight(JsonNode value) {
        long bytes = BYTES_PER_VALUE + (value.isTextual() ? value.textValue().length() : 0);
        if (value.isObject()) {
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                bytes += field.getKey().length() + weight(field.getValue());
            }
        } else if (value.isArray()) {
            for (JsonNode item : value) {
                bytes += weight(item);
            }
        }
        return bytes;
    }
}
