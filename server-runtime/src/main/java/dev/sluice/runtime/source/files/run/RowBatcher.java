package dev.sluice.runtime.source.files.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.work.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one entry's rows into batches of messages. Ids and cuts depend on the rows alone, so every try, resumption and
 * repeat of a run makes the same ones.
 */
final class RowBatcher {
    private static final int MOST_ROWS = 1000;
    private static final int FEWEST_ROWS = 100;
    static final long MOST_BYTES = 4L << 20;
    // Each batch becomes an object in such a target, and query engines are slow over many small ones.
    private static final int LARGE_BATCH_FACTOR = 10;
    private static final long BYTES_PER_VALUE = 64;
    private static final int PREFIX_LENGTH = 24;

    private final PipelineIds ids;
    private final RunLease lease;
    private final ObjectVersion object;
    private final FileEntry.Opened entry;
    private final int firstCut;
    private final int rowsPerBatch;
    private final long bytesPerBatch;
    private final String idPrefix;
    private long rows;
    private long lastLine;
    private boolean ended;
    private @Nullable String damage;

    /**
     * Rows that follow one another.
     *
     * @param bytesRead about how far into the object it reaches
     * @param weight roughly the memory that its records take
     * @param corrections whether a row names a failure that it corrects
     */
    record Batch(List<Message> messages, long lastLine, long bytesRead, long weight, boolean corrections) {
        static Batch joined(List<Batch> parts) {
            List<Message> messages = new ArrayList<>();
            parts.forEach(part -> messages.addAll(part.messages));
            return new Batch(
                    messages,
                    parts.getLast().lastLine,
                    parts.getLast().bytesRead,
                    weightOf(parts),
                    parts.stream().anyMatch(Batch::corrections));
        }

        static long weightOf(List<Batch> parts) {
            return parts.stream().mapToLong(Batch::weight).sum();
        }
    }

    RowBatcher(LivePipeline pipeline, RunLease lease, ObjectVersion object, FileEntry.Opened entry, HoldRules rules) {
        this.ids = pipeline.ids();
        this.lease = lease;
        this.object = object;
        this.entry = entry;
        // The limits are checked between batches, so low limits need early cuts.
        this.firstCut = rules.holdAfterFirst();
        int factor = pipeline.pipeline().writesObjects() ? LARGE_BATCH_FACTOR : 1;
        this.rowsPerBatch = Math.clamp(rules.maxFailures(), FEWEST_ROWS, MOST_ROWS * factor);
        this.bytesPerBatch = factor == 1 ? MOST_BYTES : MOST_BYTES * 3;
        this.idPrefix = String.format(
                Locale.ROOT,
                "%s-%05d-",
                Digests.sha256(pipeline.id(), object.id()).substring(0, PREFIX_LENGTH),
                entry.number());
    }

    /** Leaves out the rows that are done. False if they no longer end on the line where they did. */
    boolean passOver(long count, long line) throws IOException {
        while (rows < count) {
            if (nextRow() == null) {
                return damage != null;
            }
        }
        return lastLine == line;
    }

    /** Null after the last. */
    @Nullable
    Batch next(LongSupplier bytesRead) throws IOException {
        List<Message> messages = new ArrayList<>();
        long bytes = 0;
        boolean corrections = false;
        for (FileRow row = nextRow(); row != null; row = nextRow()) {
            Message message = message(row);
            messages.add(message);
            bytes += weight(message.content().original());
            corrections |= message.content().original().has(FailureExport.ID_COLUMN);
            if (rows % rowsPerBatch == 0 || rows == firstCut || bytes >= bytesPerBatch) {
                break;
            }
        }
        return messages.isEmpty() ? null : new Batch(messages, lastLine, bytesRead.getAsLong(), bytes, corrections);
    }

    /** Why the rows ended before the entry did. */
    Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    private @Nullable FileRow nextRow() throws IOException {
        FileRow row = null;
        try {
            row = ended ? null : entry.rows().next();
        } catch (DamagedFileException e) {
            damage = e.getMessage();
        } catch (IOException e) {
            damage = ObjectGoneException.reasonBehind(e);
        }
        if (row == null) {
            ended = true;
        } else {
            rows++;
            lastLine = row.line();
        }
        return row;
    }

    private Message message(FileRow row) {
        Run run = lease.run();
        var id = new MessageId.Row(idPrefix, rows);
        return Message.ofRow(
                new Metadata(
                        ids.organisationId(),
                        ids.projectId(),
                        ids.pipelineId(),
                        id,
                        object.time(),
                        run.id(),
                        object.key(),
                        row.line(),
                        run.token()),
                row,
                FailureLog.Source.of(
                        object.key(), entry.name().isEmpty() ? null : entry.name(), row.line(), entry.layout()));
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
