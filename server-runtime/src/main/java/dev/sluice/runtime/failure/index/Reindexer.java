package dev.sluice.runtime.failure.index;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Reindex;
import dev.sluice.domain.api.FailureApi.Reindexed;
import dev.sluice.domain.api.FailureApi.UnreadableObject;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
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
 * Makes the index match the bucket while both stay in use: removes what the bucket has lost, adds what the index lacks,
 * and recomputes the totals. All its state between calls is in the cursor.
 */
public record Reindexer(FailureIndex index, LogBucket bucket, SensitiveLogs sensitive) {
    private static final String CHECK = "check:";
    private static final String READ = "read:";
    private static final String COUNT = "count:";
    private static final int MAX_PENDING_BYTES = 16 * 1024 * 1024;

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
        for (Map.Entry<String, List<String>> pipeline : affected.entrySet()) {
            PipelineFailureScope scope = index.totals().scope(pipeline.getKey());
            removed += sum(
                    index.writer().changeEach(scope, pipeline.getValue(), (_, record) -> record.removeLostLogs(lost)));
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
        List<LocatedLog> pending = new ArrayList<>();
        long added = 0;
        long bytes = 0;
        for (Iterator<StoredLog> logs = LogBucket.inParallel(objects, object -> sensitive.hide(bucket.read(object)))
                        .iterator();
                logs.hasNext(); ) {
            switch (logs.next()) {
                case StoredLog.Unusable(String key, String reason) ->
                    unreadable.add(new UnreadableObject(key, "It " + reason + "."));
                case StoredLog.Found found -> {
                    pending.add(found.located());
                    bytes += found.located().ref().bytes();
                }
            }
            if (bytes > MAX_PENDING_BYTES || !logs.hasNext()) {
                added += addToIndex(pending);
                pending.clear();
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

    private long addToIndex(List<LocatedLog> locatedLogs) {
        Map<PipelineFailureScope, Map<String, List<LocatedLog>>> scopes = locatedLogs.stream()
                .collect(Collectors.groupingBy(
                        located -> PipelineFailureScope.of(located.log()),
                        Collectors.groupingBy(located -> located.log().messageId())));
        long added = 0;
        for (Map.Entry<PipelineFailureScope, Map<String, List<LocatedLog>>> pipeline : scopes.entrySet()) {
            Map<String, List<LocatedLog>> logs = pipeline.getValue();
            added += sum(index.writer()
                    .changeEach(
                            pipeline.getKey(),
                            logs.keySet(),
                            (messageId, record) -> record.addFoundLogs(Objects.requireNonNull(logs.get(messageId)))));
        }
        return added;
    }

    private static long sum(Map<String, Integer> counts) {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }

    private Reindexed count(String after) {
        Optional<PipelineFailureScope> next = index.totals().totals().stream()
                .map(TotalsStore.PipelineTotals::scope)
                .filter(scope -> scope.key().compareTo(after) > 0)
                .min(Comparator.comparing(PipelineFailureScope::key));
        next.ifPresent(index.writer()::recount);
        return new Reindexed(
                0, 0, 0, List.of(), next.map(scope -> COUNT + scope.key()).orElse(null));
    }
}
