package dev.sluice.runtime.failure.index;

import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.failure.FailureStatus;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running totals of one cause. They are updated with its failures, so that showing the cause reads none of them.
 */
public final class CauseTotals {
    public static final long HOUR = 3600;

    /** Counts of values are exact up to this many different ones. Past it the rarest are dropped, so they are "at least". */
    private static final int MOST_VALUES = 256;

    private static final int SHOWN_VALUES = 5;

    private final CauseKey cause;
    private final Map<FailureStatus, StatusTotals> shares = new EnumMap<>(FailureStatus.class);
    private final boolean wasCleared;
    private Instant firstSeen;
    private Instant lastSeen;
    private boolean everResolved;
    private @Nullable Instant cameBackAt;

    /**
     * The failures with one status, by hour since 1970 and by offending value.
     *
     * @param notFirst by hour, those among them that have another cause first, so that a sum of causes can count each once
     */
    record StatusTotals(Map<Long, Long> hours, Map<String, Long> values, Map<Long, Long> notFirst) {
        StatusTotals {
            // Totals that a release up to 3 stored have one cause for each failure.
            notFirst = Objects.requireNonNullElseGet(notFirst, HashMap::new);
        }

        long count() {
            return total(hours);
        }
    }

    /** The names of these components are its stored format. */
    public record Stored(
            CauseKey cause,
            Instant firstSeen,
            Instant lastSeen,
            boolean everResolved,
            @Nullable Instant cameBackAt,
            Map<FailureStatus, StatusTotals> shares) {}

    CauseTotals(Stored stored) {
        this.cause = stored.cause();
        this.firstSeen = stored.firstSeen();
        this.lastSeen = stored.lastSeen();
        this.everResolved = stored.everResolved();
        this.cameBackAt = stored.cameBackAt();
        this.shares.putAll(stored.shares());
        this.wasCleared = everResolved && hasNoActive();
    }

    /** The totals of each of the failure's causes. Those that {@code byCause} lacks are added to it, empty. */
    public static List<CauseTotals> of(IndexedFailure failure, Map<String, CauseTotals> byCause) {
        Instant at = failure.log().at();
        return failure.eachProblem().stream()
                .map(IndexedFailure.IndexedProblem::cause)
                .map(cause -> byCause.computeIfAbsent(
                        cause.id(), _ -> new CauseTotals(new Stored(cause, at, at, false, null, Map.of()))))
                .toList();
    }

    public static long hour(Instant time) {
        return Math.floorDiv(time.getEpochSecond(), HOUR);
    }

    /** Counts the failures whose first cause is among these, so each failure once. */
    public static Counts sum(Collection<CauseTotals> causes) {
        return causes.stream()
                .map(totals -> totals.counts(ofStatus -> ofStatus.count() - total(ofStatus.notFirst())))
                .reduce(Counts.NONE, Counts::plus);
    }

    /** A copy with the same cause and times, and no counts. */
    public CauseTotals emptied() {
        return new CauseTotals(new Stored(cause, firstSeen, lastSeen, everResolved, cameBackAt, Map.of()));
    }

    public void add(IndexedFailure failure) {
        Instant at = failure.log().at();
        firstSeen = at.isBefore(firstSeen) ? at : firstSeen;
        lastSeen = at.isAfter(lastSeen) ? at : lastSeen;
        everResolved |= failure.status() == FailureStatus.RESOLVED;
        StatusTotals ofStatus = ofStatus(failure.status());
        ofStatus.hours().merge(hour(at), 1L, Long::sum);
        if (!isFirstCauseOf(failure)) {
            ofStatus.notFirst().merge(hour(at), 1L, Long::sum);
        }
        String value = valueOf(failure);
        if (value != null) {
            ofStatus.values().merge(value, 1L, Long::sum);
            if (ofStatus.values().size() > MOST_VALUES) {
                ofStatus.values()
                        .keySet()
                        .retainAll(commonest(ofStatus.values(), MOST_VALUES / 2)
                                .map(ValueCount::value)
                                .collect(Collectors.toSet()));
            }
        }
    }

    void remove(IndexedFailure failure) {
        StatusTotals ofStatus = ofStatus(failure.status());
        decrement(ofStatus.hours(), hour(failure.log().at()));
        if (!isFirstCauseOf(failure)) {
            decrement(ofStatus.notFirst(), hour(failure.log().at()));
        }
        String value = valueOf(failure);
        if (value != null) {
            decrement(ofStatus.values(), value);
        }
    }

    /** Notes that a record has newly failed for this cause. A restored or released failure does not count. */
    void noteNewFailure(Instant at) {
        if (wasCleared && cameBackAt == null) {
            cameBackAt = at;
        }
    }

    public Stored stored() {
        return new Stored(cause, firstSeen, lastSeen, everResolved, hasNoActive() ? null : cameBackAt, shares);
    }

    public CauseKey cause() {
        return cause;
    }

    public Counts counts() {
        return counts(StatusTotals::count);
    }

    public Map<Long, Long> hours(Set<FailureStatus> statuses) {
        return merged(statuses, StatusTotals::hours);
    }

    /** The part of {@link #hours} that has another cause first. */
    public Map<Long, Long> hoursNotFirst(Set<FailureStatus> statuses) {
        return merged(statuses, StatusTotals::notFirst);
    }

    public List<ValueCount> values(Set<FailureStatus> statuses) {
        return commonest(merged(statuses, StatusTotals::values), SHOWN_VALUES).toList();
    }

    public static long total(Map<Long, Long> hours) {
        return hours.values().stream().mapToLong(Long::longValue).sum();
    }

    private Counts counts(ToLongFunction<StatusTotals> count) {
        return new Counts(
                count.applyAsLong(ofStatus(FailureStatus.OPEN)),
                count.applyAsLong(ofStatus(FailureStatus.REPLAYING)),
                count.applyAsLong(ofStatus(FailureStatus.RESOLVED)),
                count.applyAsLong(ofStatus(FailureStatus.ARCHIVED)));
    }

    private <K> Map<K, Long> merged(Set<FailureStatus> statuses, Function<StatusTotals, Map<K, Long>> part) {
        Map<K, Long> merged = new HashMap<>();
        statuses.forEach(
                status -> part.apply(ofStatus(status)).forEach((key, count) -> merged.merge(key, count, Long::sum)));
        return merged;
    }

    private boolean isFirstCauseOf(IndexedFailure failure) {
        return failure.cause().id().equals(cause.id());
    }

    private @Nullable String valueOf(IndexedFailure failure) {
        return failure.eachProblem().stream()
                .filter(problem -> problem.cause().id().equals(cause.id()))
                .findFirst()
                .map(IndexedFailure.IndexedProblem::value)
                .orElse(null);
    }

    private static <K> void decrement(Map<K, Long> counts, K key) {
        counts.computeIfPresent(key, (_, count) -> count == 1 ? null : count - 1);
    }

    private boolean hasNoActive() {
        return ofStatus(FailureStatus.OPEN).hours().isEmpty()
                && ofStatus(FailureStatus.REPLAYING).hours().isEmpty();
    }

    private StatusTotals ofStatus(FailureStatus status) {
        return shares.computeIfAbsent(status, _ -> new StatusTotals(new HashMap<>(), new HashMap<>(), new HashMap<>()));
    }

    private static Stream<ValueCount> commonest(Map<String, Long> values, int limit) {
        return values.entrySet().stream()
                .map(value -> new ValueCount(value.getKey(), value.getValue()))
                .sorted(Comparator.comparingLong(ValueCount::count).reversed().thenComparing(ValueCount::value))
                .limit(limit);
    }
}
