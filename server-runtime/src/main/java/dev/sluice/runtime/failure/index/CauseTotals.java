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
import java.util.Set;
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

    /** The failures with one status, by hour since 1970 and by offending value. */
    record StatusTotals(Map<Long, Long> hours, Map<String, Long> values) {
        long count() {
            return hours.values().stream().mapToLong(Long::longValue).sum();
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

    public static CauseTotals startingWith(IndexedFailure failure) {
        return new CauseTotals(
                new Stored(failure.cause(), failure.log().at(), failure.log().at(), false, null, Map.of()));
    }

    public static long hour(Instant time) {
        return Math.floorDiv(time.getEpochSecond(), HOUR);
    }

    static Counts sum(Collection<CauseTotals> causes) {
        return causes.stream().map(CauseTotals::counts).reduce(Counts.NONE, Counts::plus);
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
        if (failure.value() != null) {
            ofStatus.values().merge(failure.value(), 1L, Long::sum);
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
        ofStatus.hours().computeIfPresent(hour(failure.log().at()), (_, count) -> count == 1 ? null : count - 1);
        if (failure.value() != null) {
            ofStatus.values().computeIfPresent(failure.value(), (_, count) -> count == 1 ? null : count - 1);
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
        return new Counts(
                ofStatus(FailureStatus.OPEN).count(),
                ofStatus(FailureStatus.REPLAYING).count(),
                ofStatus(FailureStatus.RESOLVED).count(),
                ofStatus(FailureStatus.ARCHIVED).count());
    }

    public Map<Long, Long> hours(Set<FailureStatus> statuses) {
        Map<Long, Long> hours = new HashMap<>();
        statuses.forEach(
                status -> ofStatus(status).hours().forEach((hour, count) -> hours.merge(hour, count, Long::sum)));
        return hours;
    }

    public List<ValueCount> values(Set<FailureStatus> statuses) {
        Map<String, Long> values = new HashMap<>();
        statuses.forEach(
                status -> ofStatus(status).values().forEach((value, count) -> values.merge(value, count, Long::sum)));
        return commonest(values, SHOWN_VALUES).toList();
    }

    private boolean hasNoActive() {
        return ofStatus(FailureStatus.OPEN).hours().isEmpty()
                && ofStatus(FailureStatus.REPLAYING).hours().isEmpty();
    }

    private StatusTotals ofStatus(FailureStatus status) {
        return shares.computeIfAbsent(status, _ -> new StatusTotals(new HashMap<>(), new HashMap<>()));
    }

    private static Stream<ValueCount> commonest(Map<String, Long> values, int limit) {
        return values.entrySet().stream()
                .map(value -> new ValueCount(value.getKey(), value.getValue()))
                .sorted(Comparator.comparingLong(ValueCount::count).reversed().thenComparing(ValueCount::value))
                .limit(limit);
    }
}
