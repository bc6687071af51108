package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.work.Batch;
import dev.sluice.runtime.work.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of one file. What they have in common is held once, and their ids and messages are derived from it.
 *
 * @param firstRow the number of the first, counting from 1
 * @param repeats by their numbers, the rows that repeat the key of an earlier one
 * @param bytesRead about how far into the object the last one lies
 * @param weight roughly the memory that the rows take
 * @param corrections whether a row names a failure that it corrects
 */
record RowBatch(
        Context file,
        long firstRow,
        List<FileRow> rows,
        Map<Long, RepeatedKey> repeats,
        long bytesRead,
        long weight,
        boolean corrections,
        boolean needsHistory)
        implements Batch {
    record Context(PipelineIds pipeline, Run run, ObjectVersion object, FileEntry.Opened entry, String idPrefix) {
        Message message(long number, FileRow row, @Nullable RepeatedKey repeated) {
            var metadata = new Metadata(
                    pipeline.organisationId(),
                    pipeline.projectId(),
                    pipeline.pipelineId(),
                    new MessageId.Row(idPrefix, number),
                    run.repeat().series().arrivalOf(object, run.position().object()),
                    run.id(),
                    object.key(),
                    row.sheet(),
                    row.line(),
                    run.token());
            return Message.ofRow(
                    metadata,
                    row,
                    FailureLog.Source.of(
                                    object.key(),
                                    run.nameOf(object),
                                    entry.name().isEmpty() ? null : entry.name(),
                                    row.line(),
                                    entry.layout().forRow(row))
                            .repeating(repeated));
        }
    }

    static RowBatch joined(List<RowBatch> parts) {
        List<FileRow> rows = new ArrayList<>();
        parts.forEach(part -> rows.addAll(part.rows));
        Map<Long, RepeatedKey> repeats = new HashMap<>();
        parts.forEach(part -> repeats.putAll(part.repeats));
        return new RowBatch(
                parts.getFirst().file,
                parts.getFirst().firstRow,
                rows,
                repeats,
                parts.getLast().bytesRead,
                weightOf(parts),
                parts.stream().anyMatch(RowBatch::corrections),
                parts.stream().anyMatch(RowBatch::needsHistory));
    }

    static long weightOf(List<RowBatch> parts) {
        return parts.stream().mapToLong(RowBatch::weight).sum();
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public MessageId id(int index) {
        return new MessageId.Row(file.idPrefix(), firstRow + index);
    }

    @Override
    public Message message(int index) {
        return file.message(
                firstRow + index, rows.get(index), repeats.isEmpty() ? null : repeats.get(firstRow + index));
    }
}
