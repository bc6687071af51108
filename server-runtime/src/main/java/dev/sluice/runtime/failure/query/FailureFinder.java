package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.CauseTotals;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailedRecordStore;
import dev.sluice.runtime.failure.index.FailureStore;
import dev.sluice.runtime.failure.index.FailureStore.IndexKey;
import dev.sluice.runtime.failure.index.FailureStore.Range;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.SearchableText;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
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

/** Walks over selections, newest first. Failures that come after a walk has begun are never part of it. */
public final class FailureFinder {
    private static final Duration BUDGET = Duration.ofMillis(500);
    private static final int STRIDE = 250;
    private static final int MOST_IDS = 10_000;

    /** MongoDB merges up to 200 stretches of an index in order; each cause has one for each status. */
    private static final int MOST_MERGED_CAUSES = 50;

    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,15})\\.([0-9]{1,15})\\.([0-9a-f-]+)");

    private final FailureStore failures;
    private final FailedRecordStore dossiers;
    private final TotalsStore tallies;
    private final LogBucket bucket;

    public FailureFinder(FailureStore failures, FailedRecordStore dossiers, TotalsStore tallies, LogBucket bucket) {
        this.failures = failures;
        this.dossiers = dossiers;
        this.tallies = tallies;
        this.bucket = bucket;
    }

    public static void check(Selection selection) {
        if (Stream.of(selection.ids(), selection.runIds()).anyMatch(ids -> ids != null && ids.size() > MOST_IDS)) {
            throw ApiException.invalid(
                    "A selection can name at most 10,000 ids. Select by cause or by search instead.");
        }
    }

    public FailureQuery query(PipelineFailureScope shelf, Selection selection) {
        check(selection);
        Set<String> ids = selection.ids() == null ? null : new HashSet<>(selection.ids());
        if (selection.messageId() != null) {
            ids = within(ids, failuresOf(shelf, selection.messageId()));
        }
        FailureSearch search = null;
        if (selection.search() != null && !selection.search().isBlank()) {
            List<String> ofMessage = failuresOf(shelf, selection.search().strip());
            if (ofMessage.isEmpty()) {
                search = FailureSearch.parse(selection.search());
            } else {
                ids = within(ids, ofMessage);
            }
        }
        return new FailureQuery(selection, range(shelf, selection), ids, search);
    }

    /** Hands over up to {@code limit} matches, a part at a time, for about half a second. */
    public Progress scan(FailureQuery query, @Nullable String after, long limit, Consumer<List<IndexedFailure>> parts) {
        long deadline = System.nanoTime() + BUDGET.toNanos();
        Position position =
                after == null ? new Position(0, estimate(query), IndexedFailure.ORDER_END) : Position.parse(after);
        long wanted = limit;
        while (true) {
            // One more than is wanted shows whether this page is the last.
            int stride = query.search() == null && wanted < STRIDE ? (int) wanted + 1 : STRIDE;
            List<IndexedFailure> looked = next(query, position.before(), stride);
            List<IndexedFailure> found = matching(query, looked);
            boolean last = looked.size() < stride;
            if (found.size() > wanted) {
                found = found.subList(0, (int) wanted);
                looked = looked.subList(0, looked.indexOf(found.getLast()) + 1);
                last = false;
            }
            if (!found.isEmpty()) {
                parts.accept(found);
            }
            wanted -= found.size();
            if (last) {
                long examined = position.examined() + looked.size();
                return new Progress(examined, examined, null);
            }
            position = position.past(looked);
            if (wanted == 0 || System.nanoTime() - deadline > 0) {
                return position.progress();
            }
        }
    }

    /** Hands over up to {@code limit} matches, however long it takes. */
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

    /** Keeps a record's newest matching failure alone, so that a walk meets each record once wherever its parts end. */
    public List<IndexedFailure> oneForEachRecord(FailureQuery query, List<IndexedFailure> part) {
        List<String> siblingIds =
                dossiers
                        .byIds(part.stream()
                                .map(failure -> IndexedFailure.recordId(failure.id()))
                                .toList())
                        .values()
                        .stream()
                        .filter(state -> state.failureIds().size() > 1)
                        .flatMap(state -> state.failureIds().stream())
                        .toList();
        Map<String, String> newest = new HashMap<>();
        matching(query, failures.byIds(query.scope(), siblingIds))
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
            return failures.newest(query.range().endingBefore(before), limit);
        }
        return failures.byIds(query.scope(), ids).stream()
                .filter(failure -> failure.order().compareTo(before) < 0)
                .sorted(Comparator.comparing(IndexedFailure::order).reversed())
                .limit(limit)
                .toList();
    }

    private List<IndexedFailure> matching(FailureQuery query, List<IndexedFailure> looked) {
        List<IndexedFailure> admitted =
                looked.stream().filter(query::matchesFilters).toList();
        FailureSearch search = query.search();
        if (search == null) {
            return admitted;
        }
        List<IndexedFailure> large =
                admitted.stream().filter(failure -> failure.haystack() == null).toList();
        Set<String> foundInBucket = LogBucket.inParallel(
                        large,
                        failure -> Optional.of(failure.id())
                                .filter(_ -> bucket.read(failure.log()) instanceof StoredLog.Found found
                                        && search.matches(SearchableText.of(found.log()))))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        return admitted.stream()
                .filter(failure -> failure.haystack() == null
                        ? foundInBucket.contains(failure.id())
                        : search.matches(failure.haystack()))
                .toList();
    }

    private Range range(PipelineFailureScope shelf, Selection selection) {
        Set<FailureStatus> statuses =
                selection.statuses() == null || selection.statuses().isEmpty()
                        ? EnumSet.allOf(FailureStatus.class)
                        : EnumSet.copyOf(selection.statuses());
        String from = selection.from() == null ? "" : IndexedFailure.orderOf(selection.from());
        String before = selection.to() == null ? IndexedFailure.ORDER_END : IndexedFailure.orderOf(selection.to());
        List<String> runs = selection.runIds();
        if (runs != null) {
            String run = selection.runId();
            return new Range(
                    shelf,
                    statuses,
                    IndexKey.RUN,
                    runs.stream().filter(id -> run == null || run.equals(id)).toList(),
                    from,
                    before);
        }
        if (selection.runId() != null) {
            return new Range(shelf, statuses, IndexKey.RUN, List.of(selection.runId()), from, before);
        }
        if (selection.file() != null) {
            return new Range(shelf, statuses, IndexKey.FILE, List.of(selection.file()), from, before);
        }
        if (selection.cause() != null) {
            return new Range(shelf, statuses, IndexKey.CAUSE, List.of(selection.cause()), from, before);
        }
        if (selection.step() != null) {
            List<CauseTotals> causes = tallies.largest(shelf, statuses, null, selection.step(), MOST_MERGED_CAUSES + 1);
            if (causes.size() <= MOST_MERGED_CAUSES) {
                return new Range(
                        shelf,
                        statuses,
                        IndexKey.CAUSE,
                        causes.stream().map(tally -> tally.cause().id()).toList(),
                        from,
                        before);
            }
        }
        return new Range(shelf, statuses, IndexKey.TIME, List.of(), from, before);
    }

    /** How many failures the walk may have to look at, from totals wherever the number can be large. */
    private long estimate(FailureQuery query) {
        Range range = query.range();
        if (query.ids() != null) {
            return query.ids().size();
        }
        Selection selection = query.selection();
        return switch (range.path()) {
            case FILE, RUN -> failures.count(range);
            case TIME ->
                sum(range, tallies.totals(range.scope().key()).stream().map(TotalsStore.PipelineTotals::counts));
            case CAUSE ->
                sum(
                        range,
                        tallies
                                .largest(
                                        range.scope(),
                                        range.statuses(),
                                        selection.cause(),
                                        selection.step(),
                                        MOST_MERGED_CAUSES)
                                .stream()
                                .map(CauseTotals::counts));
        };
    }

    private static long sum(Range range, Stream<FailureApi.Counts> counts) {
        return counts.mapToLong(
                        count -> range.statuses().stream().mapToLong(count::of).sum())
                .sum();
    }

    private List<String> failuresOf(PipelineFailureScope shelf, String messageId) {
        return dossiers.byId(shelf.recordId(messageId))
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

        Position past(List<IndexedFailure> looked) {
            long now = examined + looked.size();
            return new Position(now, Math.max(total, now), looked.getLast().order());
        }

        Progress progress() {
            return new Progress(examined, total, examined + "." + total + "." + before);
        }
    }
}
