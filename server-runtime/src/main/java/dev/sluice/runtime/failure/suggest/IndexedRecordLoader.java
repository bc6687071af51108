package dev.sluice.runtime.failure.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Loaded;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.failure.index.CauseKey;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.work.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads the failed records of one request from the index's copies of them, which is many times quicker than reading each
 * log. One log tells how its file was read, for all records that failed alike. They get that log's metadata, so they are
 * good for a trial and must never be sent. Not thread-safe.
 */
final class IndexedRecordLoader {

    private final ReplayableRecords failures;
    private final Map<Kind, Message> logged = new HashMap<>();
    private int logsRead;

    private record Kind(
            Optional<String> run,
            @Nullable String file,
            @Nullable String entry,
            @Nullable Integer version,
            CauseKey cause) {

        static Kind of(IndexedFailure failure) {
            return new Kind(
                    failure.readBy(),
                    failure.origin().file(),
                    failure.origin().entry(),
                    failure.log().pipelineVersion(),
                    failure.cause());
        }
    }

    IndexedRecordLoader(ReplayableRecords failures) {
        this.failures = failures;
    }

    /** Passes on first the records whose logs had to be read, and then the others. */
    void load(List<IndexedFailure> part, Consumer<Loaded> records) {
        Map<String, Kind> firsts = new HashMap<>();
        Set<Kind> unknown = new HashSet<>();
        List<IndexedFailure> read = new ArrayList<>();
        List<IndexedFailure> copied = new ArrayList<>();
        for (IndexedFailure failure : part) {
            Kind kind = Kind.of(failure);
            if (!hasWholeCopy(failure)) {
                read.add(failure);
            } else if (!logged.containsKey(kind) && unknown.add(kind)) {
                firsts.put(failure.id(), kind);
                read.add(failure);
            } else {
                copied.add(failure);
            }
        }
        read(read, loaded -> {
            if (loaded instanceof Loaded.Ready(Selected record, Message message)
                    && firsts.containsKey(record.failureId())) {
                logged.put(firsts.get(record.failureId()), message);
            }
            records.accept(loaded);
        });
        for (IndexedFailure failure : copied) {
            Message like = logged.get(Kind.of(failure));
            if (like != null && failure.haystack() != null && failure.haystack().original() instanceof ObjectNode row) {
                records.accept(new Loaded.Ready(Selected.of(failure), like.withContent(new Message.Parsed(row, row))));
            } else {
                read(List.of(failure), records);
            }
        }
    }

    int logsRead() {
        return logsRead;
    }

    private void read(List<IndexedFailure> part, Consumer<Loaded> records) {
        logsRead += part.size();
        if (!part.isEmpty()) {
            failures.load(part.stream().map(Selected::of).toList()).forEachOrdered(records);
        }
    }

    /** The index has no copy of a large log, and none of a sensitive value. */
    private static boolean hasWholeCopy(IndexedFailure failure) {
        return failure.haystack() != null
                && failure.haystack().original() instanceof ObjectNode row
                && HiddenValues.keysIn(row).isEmpty();
    }
}
