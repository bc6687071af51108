package dev.sluice.runtime.source.files.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    private final int firstCut;
    private final int rowsPerBatch;
    private final long bytesPerBatch;

    private long rows;
    private long lastLine;

    RowBatcher(LivePipeline pipeline, RunLease lease, ObjectVersion object, FileEntry.Opened entry, HoldRules rules) {
        this.lease = lease;
        this.reader = new RowReader(entry);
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
        long bytes = 0;
        boolean corrections = false;
        for (FileRow row = nextRow(); row != null; row = nextRow()) {
            batch.add(row);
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
                : new RowBatch(file, first, batch, bytesRead.getAsLong(), bytes, corrections, needsHistory);
    }

    /** Why the rows ended before the entry did. */
    Optional<String> damage() {
        return reader.damage();
    }

    private @Nullable FileRow nextRow() throws IOException {
        FileRow row = reader.next();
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
