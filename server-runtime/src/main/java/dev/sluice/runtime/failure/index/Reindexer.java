package dev.sluice.runtime.failure.index;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Reindex;
import dev.sluice.domain.api.FailureApi.Reindexed;
import dev.sluice.domain.api.FailureApi.UnreadableObject;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.StoredLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Brings the index into line with the bucket while both stay in use: drops what the bucket has lost, takes in what the
 * index lacks, and counts afresh. All that it remembers between calls is in the cursor.
 */
public final class Reindexer {
    private static final String CHECK = "check:";
    private static final String READ = "read:";
    private static final String COUNT = "count:";
    private static final int HELD_BYTES = 16 * 1024 * 1024;

    private final FailureIndex index;
    private final LogBucket bucket;

    public Reindexer(FailureIndex index, LogBucket bucket) {
        this.index = index;
        this.bucket = bucket;
    }

    public Reindexed next(Reindex request) {
        String cursor = Objects.requireNonNullElse(request.after(), CHECK);
        String after = cursor.substring(cursor.indexOf(':') + 1);
        return switch (cursor.substring(0, cursor.indexOf(':') + 1)) {
            case CHECK -> check(after);
            case READ -> read(after);
            case COUNT -> count(after);
            default -> throw FailureApi.invalidCursor();
        };
    }

    private Reindexed check(String after) {
        Map<String, FailedRecordState> states = index.records().after(after, FailureIndexWriter.BATCH);
        List<String> keys = states.values().stream()
                .flatMap(state -> state.logs().stream())
                .map(LogRef::key)
                .toList();
        Set<String> lost = LogBucket.inParallel(keys, key -> Optional.of(key).filter(_ -> !bucket.has(key)))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        Map<String, List<String>> affected = states.values().stream()
                .filter(state -> state.logs().stream().anyMatch(log -> lost.contains(log.key())))
                .collect(Collectors.groupingBy(
                        FailedRecordState::pipeline,
                        Collectors.mapping(FailedRecordState::messageId, Collectors.toList())));
        long removed = 0;
        for (Map.Entry<String, List<String>> shelf : affected.entrySet()) {
            List<String> messageIds = shelf.getValue();
            removed += index.writer()
                    .change(
                            index.totals().totals(shelf.getKey()).orElseThrow().scope(),
                            messageIds,
                            (open, _) -> messageIds.stream()
                                    .mapToInt(messageId -> open.apply(messageId).removeLostLogs(lost))
                                    .sum());
        }
        return new Reindexed(
                0,
                0,
                removed,
                List.of(),
                states.size() < FailureIndexWriter.BATCH ? READ : CHECK + Collections.max(states.keySet()));
    }

    private Reindexed read(String after) {
        List<LogBucket.Listed> objects = bucket.list(after, FailureIndexWriter.BATCH);
        List<UnreadableObject> unreadable = new ArrayList<>();
        List<LocatedLog> held = new ArrayList<>();
        long added = 0;
        long bytes = 0;
        for (Iterator<StoredLog> logs = LogBucket.inParallel(objects, object -> bucket.read(object))
                        .iterator();
                logs.hasNext(); ) {
            switch (logs.next()) {
                case StoredLog.Unusable(String key, String reason) ->
                    unreadable.add(new UnreadableObject(key, "It " + reason + "."));
                case StoredLog.Found found -> {
                    held.add(found.located());
                    bytes += found.located().ref().bytes();
                }
            }
            if (bytes > HELD_BYTES || !logs.hasNext()) {
                added += adopt(held);
                held.clear();
                bytes = 0;
            }
        }
        return new Reindexed(
                objects.size(),
                added,
                0,
                unreadable,
                objects.size() < FailureIndexWriter.BATCH
                        ? COUNT
                        : READ + objects.getLast().key());
    }

    private long adopt(List<LocatedLog> sightings) {
        Map<PipelineFailureScope, Map<String, List<LocatedLog>>> shelves = sightings.stream()
                .collect(Collectors.groupingBy(
                        sighting -> PipelineFailureScope.of(sighting.log()),
                        Collectors.groupingBy(sighting -> sighting.log().messageId())));
        long added = 0;
        for (Map.Entry<PipelineFailureScope, Map<String, List<LocatedLog>>> shelf : shelves.entrySet()) {
            Map<String, List<LocatedLog>> messages = shelf.getValue();
            added += index.writer()
                    .change(
                            shelf.getKey(),
                            messages.keySet(),
                            (open, _) -> messages.entrySet().stream()
                                    .mapToInt(message ->
                                            open.apply(message.getKey()).addFoundLogs(message.getValue()))
                                    .sum());
        }
        return added;
    }

    private Reindexed count(String after) {
        Optional<PipelineFailureScope> next = index.totals().totals().stream()
                .map(TotalsStore.PipelineTotals::scope)
                .filter(shelf -> shelf.key().compareTo(after) > 0)
                .min(Comparator.comparing(PipelineFailureScope::key));
        next.ifPresent(index.writer()::recount);
        return new Reindexed(
                0, 0, 0, List.of(), next.map(shelf -> COUNT + shelf.key()).orElse(null));
    }
}
