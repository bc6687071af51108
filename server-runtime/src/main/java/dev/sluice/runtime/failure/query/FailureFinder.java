package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.CauseTotals;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureStore.IndexKey;
import dev.sluice.runtime.failure.index.FailureStore.Range;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.SearchableText;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.log.StoredLog;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scans selections, newest first. A failure that is added after a scan has begun is never part of it. */
public record FailureFinder(FailureIndex index, LogBucket bucket, SensitiveLogs sensitive) {
    private static final Duration TIME_BUDGET = Duration.ofMillis(500);
    private static final int CHUNK = 250;
    private static final int MOST_IDS = 10_000;

    /** MongoDB merges up to 200 ranges of an index in order, and each cause has one range for each status. */
    private static final int MOST_MERGED_CAUSES = 50;

    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,15})\\.([0-9]{1,15})\\.([0-9a-f-]+)");

    public static void check(Selection selection) {
        if (Stream.of(selection.ids(), selection.runIds()).anyMatch(ids -> ids != null && ids.size() > MOST_IDS)) {
            throw ApiException.invalid(
                    "A selection can name at most 10,000 ids. Select by cause or by search instead.");
        }
    }

    public FailureQuery query(PipelineFailureScope scope, Selection selection) {
        check(selection);
        Set<String> ids = selection.ids() == null ? null : new HashSet<>(selection.ids());
        if (selection.messageId() != null) {
            ids = within(ids, failuresOf(scope, selection.messageId()));
        }
        FailureSearch search = null;
        if (selection.search() != null && !selection.search().isBlank()) {
            List<String> ofMessage = failuresOf(scope, selection.search().strip());
            if (ofMessage.isEmpty()) {
                search = FailureSearch.parse(selection.search());
            } else {
                ids = within(ids, ofMessage);
            }
        }
        return new FailureQuery(selection, range(scope, selection), ids, search, sensitive.of(scope));
    }

    /** Passes on up to {@code limit} matches, a part at a time, for about half a second. */
    public Progress scan(FailureQuery query, @Nullable String after, long limit, Consumer<List<IndexedFailure>> parts) {
        long deadline = System.nanoTime() + TIME_BUDGET.toNanos();
        Position position =
                after == null ? new Position(0, estimate(query), IndexedFailure.ORDER_END) : Position.parse(after);
        long wanted = limit;
        while (true) {
            // One more than is wanted shows whether this page is the last.
            int chunk = query.search() == null && wanted < CHUNK ? (int) wanted + 1 : CHUNK;
            List<IndexedFailure> examinedNow = query.hide(next(query, position.before(), chunk));
            List<IndexedFailure> found = matching(query, examinedNow);
            boolean last = examinedNow.size() < chunk;
            if (found.size() > wanted) {
                found = found.subList(0, (int) wanted);
                examinedNow = examinedNow.subList(0, examinedNow.indexOf(found.getLast()) + 1);
                last = false;
            }
            if (!found.isEmpty()) {
                parts.accept(found);
            }
            wanted -= found.size();
            if (last) {
                long examined = position.examined() + examinedNow.size();
                return new Progress(examined, examined, null);
            }
            position = position.past(examinedNow);
            if (wanted == 0 || System.nanoTime() - deadline > 0) {
                return position.progress();
            }
        }
    }

    /** Passes on up to {@code limit} matches, however long it takes. */
    public void scanAll(FailureQuery query, long limit, Consumer<List<IndexedFailure>> parts) {
        var wanted = new AtomicLong(limit);
        String after = null;
        do {
            after = scan(query, after, wanted.get(), part -> {
                        wanted.addAndGet(-part.size());
                        parts.accept(part);
                    })
                    .next();
        } while (after != null && wanted.get() > 0);
    }

    /** Keeps only each record's newest matching failure, so that a scan meets a record once however it is paged. */
    public List<IndexedFailure> oneForEachRecord(FailureQuery query, List<IndexedFailure> part) {
        List<String> siblingIds = index.records().ofFailures(part.stream().map(IndexedFailure::id)).values().stream()
                .filter(state -> state.failureIds().size() > 1)
                .flatMap(state -> state.failureIds().stream())
                .toList();
        Map<String, String> newest = new HashMap<>();
        matching(query, query.hide(index.failures().byIds(query.scope(), siblingIds)))
                .forEach(failure ->
                        newest.merge(failure.messageId(), failure.order(), (a, b) -> a.compareTo(b) > 0 ? a : b));
        return part.stream()
                .filter(failure -> newest.getOrDefault(failure.messageId(), failure.order())
                        .equals(failure.order()))
                .toList();
    }

    private List<IndexedFailure> next(FailureQuery query, String before, int limit) {
        Set<String> ids = query.ids();
        if (ids == null) {
            return index.failures().newest(query.range().endingBefore(before), limit);
        }
        return index.failures().byIds(query.scope(), ids).stream()
                .filter(failure -> failure.order().compareTo(before) < 0)
                .sorted(Comparator.comparing(IndexedFailure::order).reversed())
                .limit(limit)
                .toList();
    }

    private List<IndexedFailure> matching(FailureQuery query, List<IndexedFailure> examinedNow) {
        List<IndexedFailure> filtered =
                examinedNow.stream().filter(query::matchesFilters).toList();
        FailureSearch search = query.search();
        if (search == null) {
            return filtered;
        }
        List<IndexedFailure> large =
                filtered.stream().filter(failure -> failure.haystack() == null).toList();
        Set<String> foundInBucket = LogBucket.inParallel(
                        large,
                        failure -> Optional.of(failure.id())
                                .filter(_ -> bucket.read(failure.log()).hiding(query.sensitive())
                                                instanceof StoredLog.Found found
                                        && search.matches(SearchableText.of(found.log()))))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        return filtered.stream()
                .filter(failure -> failure.haystack() == null
                        ? foundInBucket.contains(failure.id())
                        : search.matches(failure.haystack()))
                .toList();
    }

    private Range range(PipelineFailureScope scope, Selection selection) {
        Set<FailureStatus> statuses =
                selection.statuses() == null || selection.statuses().isEmpty()
                        ? EnumSet.allOf(FailureStatus.class)
                        : EnumSet.copyOf(selection.statuses());
        String from = selection.from() == null ? "" : IndexedFailure.orderOf(selection.from());
        String before = selection.to() == null ? IndexedFailure.ORDER_END : IndexedFailure.orderOf(selection.to());
        return narrowestIndex(scope, statuses, selection).between(from, before);
    }

    private Range narrowestIndex(PipelineFailureScope scope, Set<FailureStatus> statuses, Selection selection) {
        String run = selection.runId();
        if (selection.runIds() != null) {
            List<String> runs = selection.runIds().stream()
                    .filter(id -> run == null || run.equals(id))
                    .toList();
            return Range.allTimes(scope, statuses, IndexKey.RUN, runs);
        }
        if (run != null) {
            return Range.allTimes(scope, statuses, IndexKey.RUN, List.of(run));
        }
        if (selection.file() != null) {
            return Range.allTimes(scope, statuses, IndexKey.FILE, List.of(selection.file()));
        }
        if (selection.cause() != null) {
            return Range.allTimes(scope, statuses, IndexKey.CAUSE, List.of(selection.cause()));
        }
        if (selection.step() != null) {
            List<String> causes =
                    index.totals().largest(scope, statuses, null, selection.step(), MOST_MERGED_CAUSES + 1).stream()
                            .map(totals -> totals.cause().id())
                            .toList();
            if (causes.size() <= MOST_MERGED_CAUSES) {
                return Range.allTimes(scope, statuses, IndexKey.CAUSE, causes);
            }
        }
        return Range.allTimes(scope, statuses, IndexKey.TIME, List.of());
    }

    /** Estimates how many failures the scan has to examine. Totals are used wherever the number can be large. */
    private long estimate(FailureQuery query) {
        Range range = query.range();
        if (query.ids() != null) {
            return query.ids().size();
        }
        Selection selection = query.selection();
        if (range.key() == IndexKey.FILE || range.key() == IndexKey.RUN) {
            return index.failures().count(range);
        }
        Stream<FailureApi.Counts> counts;
        if (range.key() == IndexKey.TIME) {
            counts = index.totals().totals(range.scope().key()).stream().map(TotalsStore.PipelineTotals::counts);
        } else {
            List<CauseTotals> causes = index.totals()
                    .largest(range.scope(), range.statuses(), selection.cause(), selection.step(), MOST_MERGED_CAUSES);
            counts = selection.cause() == null
                    ? Stream.of(CauseTotals.sum(causes))
                    : causes.stream().map(CauseTotals::counts);
        }
        return counts.mapToLong(
                        count -> range.statuses().stream().mapToLong(count::of).sum())
                .sum();
    }

    private List<String> failuresOf(PipelineFailureScope scope, String messageId) {
        return index.records()
                .byId(scope.recordId(messageId))
                .map(FailedRecordState::failureIds)
                .orElse(List.of());
    }

    private static Set<String> within(@Nullable Set<String> ids, List<String> others) {
        return others.stream().filter(id -> ids == null || ids.contains(id)).collect(Collectors.toSet());
    }

    private record Position(long examined, long total, String before) {
        static Position parse(String cursor) {
            Matcher parts = CURSOR.matcher(cursor);
            if (!parts.matches()) {
                throw FailureApi.invalidCursor();
            }
            return new Position(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)), parts.group(3));
        }

        Position past(List<IndexedFailure> examinedNow) {
            long now = examined + examinedNow.size();
            return new Position(now, Math.max(total, now), examinedNow.getLast().order());
        }

        Progress progress() {
            return new Progress(examined, total, examined + "." + total + "." + before);
        }
    }
}
