package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Causes;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.runtime.failure.index.CauseKey;
import dev.sluice.runtime.failure.index.CauseTotals;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureStore.IndexKey;
import dev.sluice.runtime.failure.index.FailureStore.Range;
import dev.sluice.runtime.failure.index.IndexedFailure;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ObjectUtils;

/** Groups a selection by cause: from the running totals if they can answer it, and otherwise by scanning it. */
public record CauseReport(FailureIndex index, FailureFinder finder) {
    private static final int MOST_CAUSES = 200;
    private static final int BARS = 24;
    private static final int SAMPLE = 250;
    private static final int MAX_SCANS = 4;

    /** The part of a cause that is in the selection. {@code notFirst} of its failures have another cause first. */
    private record Slice(CauseTotals.Stored cause, Map<Long, Long> hours, long notFirst, List<ValueCount> values) {
        long count() {
            return CauseTotals.total(hours);
        }
    }

    public Causes of(FailureQuery query) {
        Selection selection = query.selection();
        Set<FailureStatus> statuses = query.range().statuses();
        List<CauseTotals> known =
                index.totals().largest(query.scope(), statuses, selection.cause(), selection.step(), MOST_CAUSES + 1);
        if (query.isAnsweredByTotals()) {
            return report(
                    query, known.stream().map(totals -> slice(query, totals)).toList(), known.size() <= MOST_CAUSES);
        }
        Map<String, CauseTotals> scanned = new HashMap<>();
        String after = null;
        for (int i = 0; i == 0 || (i < MAX_SCANS && after != null); i++) {
            after = finder.scan(
                            query,
                            after,
                            Long.MAX_VALUE,
                            part -> part.forEach(
                                    failure -> CauseTotals.of(failure, scanned).forEach(cause -> cause.add(failure))))
                    .next();
        }
        scanned.keySet().removeIf(id -> selection.cause() != null && !id.equals(selection.cause()));
        Map<String, CauseTotals> overall = new HashMap<>(scanned);
        // An uploader must not learn when other people's runs met the same cause.
        if (selection.runIds() == null) {
            known.forEach(totals -> overall.put(totals.cause().id(), totals));
        }
        List<Slice> slices = scanned.values().stream()
                .map(totals -> new Slice(
                        overall.getOrDefault(totals.cause().id(), totals).stored(),
                        totals.hours(statuses),
                        CauseTotals.total(totals.hoursNotFirst(statuses)),
                        totals.values(statuses)))
                .toList();
        return report(query, slices, after == null && slices.size() <= MOST_CAUSES);
    }

    /** Whole hours come from the totals. Only an hour that the selection cuts through is counted in the index. */
    private Slice slice(FailureQuery query, CauseTotals totals) {
        Range range = query.range();
        Map<Long, Long> all = totals.hours(range.statuses());
        Map<Long, Long> hours = new HashMap<>();
        Map<Long, Long> notFirst = totals.hoursNotFirst(range.statuses());
        CauseTotals.Stored cause = totals.stored();
        all.forEach((hour, count) -> {
            String first = ObjectUtils.max(order(hour), IndexedFailure.orderOf(cause.firstSeen()));
            String end = ObjectUtils.min(
                    order(hour + 1), IndexedFailure.orderOf(cause.lastSeen()) + IndexedFailure.ORDER_END);
            String from = ObjectUtils.max(first, range.from());
            String before = ObjectUtils.min(end, range.before());
            if (from.equals(first) && before.equals(end)) {
                hours.put(hour, count);
            } else if (from.compareTo(before) < 0) {
                Range part = ofCause(range, totals, from, before);
                hours.put(hour, index.failures().count(part));
                notFirst.computeIfPresent(hour, (_, _) -> index.failures().countNotFirst(part));
            }
        });
        hours.values().removeIf(count -> count == 0);
        notFirst.keySet().retainAll(hours.keySet());
        if (hours.equals(all) || hours.isEmpty()) {
            return new Slice(cause, hours, CauseTotals.total(notFirst), totals.values(range.statuses()));
        }
        CauseTotals sample = totals.emptied();
        index.failures()
                .newest(ofCause(range, totals, range.from(), range.before()), SAMPLE)
                .forEach(sample::add);
        return new Slice(cause, hours, CauseTotals.total(notFirst), sample.values(range.statuses()));
    }

    /**
     * Builds the report. Its trend covers the selection's times, or else its failures up to now, and at least a day.
     */
    private static Causes report(FailureQuery query, List<Slice> slices, boolean complete) {
        List<Slice> shown = slices.stream()
                .filter(slice -> slice.count() > 0)
                .sorted(Comparator.comparingLong(Slice::count)
                        .reversed()
                        .thenComparing(slice -> slice.cause().cause().id()))
                .limit(MOST_CAUSES)
                .toList();
        Instant now = Instant.now();
        Instant to = query.selection().to();
        long end = CauseTotals.hour(to == null || to.isAfter(now) || to.isBefore(Instant.EPOCH) ? now : to);
        var span = shown.stream()
                .flatMap(slice -> slice.hours().keySet().stream())
                .mapToLong(Long::longValue)
                .summaryStatistics();
        long last = Math.max(end, span.getMax());
        long width = Math.ceilDiv(last - Math.min(last, span.getMin()) + 1, BARS);
        long start = last + 1 - width * BARS;
        return new Causes(
                shown.stream()
                        .map(slice ->
                                cause(slice, start, width, query.sensitive().ever()))
                        .toList(),
                shown.stream()
                        .mapToLong(slice -> slice.count() - (query.selection().cause() == null ? slice.notFirst() : 0))
                        .sum(),
                complete,
                Instant.ofEpochSecond(start * CauseTotals.HOUR),
                width * CauseTotals.HOUR);
    }

    private static Cause cause(Slice slice, long start, long width, SensitiveFields sensitive) {
        long[] bars = new long[BARS];
        slice.hours().forEach((hour, count) -> bars[(int) ((hour - start) / width)] += count);
        CauseTotals.Stored stored = slice.cause();
        CauseKey key = stored.cause().hiding(sensitive);
        return new Cause(
                key.id(),
                key.title(),
                key.stage(),
                key.step(),
                key.errorType(),
                key.field(),
                slice.count(),
                stored.firstSeen(),
                stored.lastSeen(),
                LongStream.of(bars).boxed().toList(),
                sensitive.mayShowValueOf(key.field()) ? slice.values() : List.of(),
                stored.cameBackAt());
    }

    private static Range ofCause(Range range, CauseTotals totals, String from, String before) {
        return Range.allTimes(
                        range.scope(),
                        range.statuses(),
                        IndexKey.CAUSE,
                        List.of(totals.cause().id()))
                .between(from, before);
    }

    private static String order(long hour) {
        return IndexedFailure.orderOf(Instant.ofEpochSecond(hour * CauseTotals.HOUR));
    }
}
