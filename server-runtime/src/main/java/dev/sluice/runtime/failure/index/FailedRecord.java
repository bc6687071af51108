package dev.sluice.runtime.failure.index;

import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.EffectCounts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One record and its failures, with every rule by which they change. It does no I/O: the {@link FailureIndexWriter}
 * loads it, lets one transaction change it, and stores the difference.
 */
public final class FailedRecord {
    private static final int REMEMBERED_RUNS = 20;

    private final String id;
    private final FailedRecordState loaded;
    private final Instant now;
    private final Map<String, IndexedFailure> failures = new TreeMap<>();
    private final List<LogRef> logs;
    private final List<LogRef> reserved;
    private final List<String> discarded;
    private DeliveryHistory history;
    private @Nullable String claimedBy;
    private @Nullable Verdict passed;

    public FailedRecord(String id, FailedRecordState state, List<IndexedFailure> failures, Instant now) {
        this.id = id;
        this.loaded = state;
        this.now = now;
        this.logs = new ArrayList<>(state.logs());
        this.reserved = new ArrayList<>(state.reserved());
        this.discarded = new ArrayList<>(state.discarded());
        this.history = state.history();
        this.claimedBy = state.claimedBy();
        this.passed = state.passed();
        failures.forEach(this::put);
    }

    public FailedRecordState state() {
        return new FailedRecordState(
                loaded.pipeline(),
                loaded.messageId(),
                List.copyOf(failures.keySet()),
                history,
                List.copyOf(logs),
                List.copyOf(reserved),
                List.copyOf(discarded),
                claimedBy,
                passed);
    }

    List<IndexedFailure> failures() {
        return List.copyOf(failures.values());
    }

    public void addHistory(DeliveryHistory later) {
        history = history.followedBy(later);
    }

    /** The effects of the record's deliveries that no earlier call has given. */
    public List<EffectCounts.Count> takeUncountedEffects(@Nullable String run) {
        List<EffectCounts.Count> uncounted = history.uncounted(1).toList();
        if (!uncounted.isEmpty()) {
            history = history.asCounted(run);
        }
        return uncounted;
    }

    /**
     * Gives a new log a time and a key that no other log of the record has. A repeated log gets the same ones again.
     */
    public LocatedLog reserve(LocatedLog wanted) {
        Optional<LogRef> earlier = known().filter(wanted.ref()::isRepeatOf).findFirst();
        if (earlier.isPresent()) {
            return wanted.movedTo(earlier.get().key(), earlier.get().at());
        }
        Instant at = known().map(log -> log.at().plus(1, ChronoUnit.MICROS))
                .reduce(wanted.ref().at(), (a, b) -> a.isAfter(b) ? a : b);
        LocatedLog placed = at.equals(wanted.ref().at())
                ? wanted
                : wanted.movedTo(LogKeys.withTime(wanted.ref().key(), at), at);
        reserved.add(placed.ref());
        return placed;
    }

    /** Reserves one attempt's logs. A repeated event that fails just as before gets its earlier logs, and no new ones. */
    public List<LocatedLog> reserveAll(List<LocatedLog> wanted) {
        List<LocatedLog> earlier = wanted.stream()
                .flatMap(log -> known().filter(log.ref()::isSameEventFailure)
                        .limit(1)
                        .map(same -> log.movedTo(same.key(), same.at())))
                .toList();
        return earlier.size() == wanted.size() && known().count() == wanted.size()
                ? earlier
                : wanted.stream().map(this::reserve).toList();
    }

    public boolean isLogged(LocatedLog located) {
        return logs.stream().anyMatch(log -> log.key().equals(located.ref().key()));
    }

    /**
     * Records an attempt that failed. Its logs must already be in the bucket.
     *
     * @param edited whether a person changed the record for this attempt, which takes it out of the archive
     */
    public void fail(List<LocatedLog> locatedLogs, boolean edited) {
        String attemptId = locatedLogs.getFirst().ref().attemptId();
        boolean superseded = locatedLogs.stream().allMatch(this::isLogged)
                && !logs.getLast().attemptId().equals(attemptId);
        locatedLogs.forEach(this::log);
        // An earlier try of this attempt may have reserved a log for a path that has passed since.
        discard(log -> log.attemptId().equals(attemptId));
        if (passed == null && !superseded) {
            supersede(locatedLogs, edited);
        }
    }

    public void pass(Verdict verdict) {
        passed = verdict;
        discard(_ -> true);
        failures().forEach(failure -> put(failure.with(FailureStatus.RESOLVED, now)));
    }

    /** Lets an undo of a corrected export find the record, also if it passed. */
    public void noteRun(String runId) {
        failures()
                .forEach(failure ->
                        put(failure.withRuns(Stream.concat(failure.origin().runs().stream(), Stream.of(runId)))));
    }

    /** The run that read the record was undone. {@code targets} says which, by id, have given its deliveries back. */
    public void takeBack(Predicate<String> targets) {
        history = history.takenBack(arrival -> targets.test(arrival.target()));
        passed = null;
    }

    /** A corrected export was undone, so what it mended is open again. Returns the change to its run's effects. */
    public EffectCounts takeBackCorrection(String runId, Predicate<String> targets) {
        Map<Arrival, Effect> sent = history.deliveredBy(runId);
        boolean wasLast = failures.values().stream()
                .anyMatch(failure -> runId.equals(failure.view().runId()));
        if (passed != null && (!sent.isEmpty() || (passed == Verdict.FILTERED && wasLast))) {
            passed = null;
            failures().stream()
                    .filter(failure ->
                            failure.log().attemptId().equals(logs.getLast().attemptId()))
                    .forEach(failure -> put(failure.with(new IndexedFailure.StatusEntry(
                            FailureStatus.OPEN, now, "Its correction was undone with the run " + runId + ".", null))));
        }
        failures()
                .forEach(failure ->
                        put(failure.withRuns(failure.origin().runs().stream().filter(run -> !run.equals(runId)))));
        sent.keySet().removeIf(arrival -> !targets.test(arrival.target()));
        history = history.takenBack(sent::containsKey);
        return EffectCounts.sum(sent.entrySet().stream()
                .map(one -> new EffectCounts.Count(one.getKey().target(), one.getValue(), -1)));
    }

    /** Adds logs that were found in the bucket, and returns how many were new. Known statuses are kept. */
    public int addFoundLogs(List<LocatedLog> found) {
        if (failures.isEmpty() && passed == null) {
            logs.clear();
        }
        Map<String, List<LocatedLog>> attempts = found.stream()
                .filter(located ->
                        !isLogged(located) && !discarded.contains(located.ref().key()))
                .sorted(Comparator.comparing(located -> located.ref().at()))
                .collect(Collectors.groupingBy(
                        located -> located.ref().attemptId(), LinkedHashMap::new, Collectors.toList()));
        attempts.values().forEach(this::addFoundAttempt);
        return attempts.values().stream().mapToInt(List::size).sum();
    }

    /** Removes logs that are no longer in the bucket, and returns how many it removed. */
    int removeLostLogs(Set<String> keys) {
        int before = logs.size();
        logs.removeIf(log -> keys.contains(log.key()));
        failures.values().removeIf(failure -> keys.contains(failure.log().key()));
        return before - logs.size();
    }

    /** Returns whether the job now has the claim. Only one job at a time can, and only while a failure is open. */
    public boolean claim(String job) {
        if (claimedBy == null && failures.values().stream().anyMatch(IndexedFailure::isActive)) {
            claimedBy = job;
            applyClaimToStatuses();
        }
        return job.equals(claimedBy);
    }

    public void release(String job) {
        if (job.equals(claimedBy)) {
            claimedBy = null;
            applyClaimToStatuses();
        }
    }

    /** Changes the status only if it is {@code from}, and returns whether it did. */
    public boolean changeStatus(String failureId, FailureStatus from, FailureStatus to, @Nullable String note) {
        IndexedFailure failure = failures.get(failureId);
        if (failure == null || failure.status() != from) {
            return false;
        }
        put(failure.with(new IndexedFailure.StatusEntry(to, now, note, null)));
        applyClaimToStatuses();
        return true;
    }

    /** Archives what is open, until the record fails again. False while a replay has the record. */
    public boolean archiveWithRun(String note) {
        failures().stream()
                .filter(failure -> failure.status() == FailureStatus.OPEN)
                .forEach(failure ->
                        put(failure.with(new IndexedFailure.StatusEntry(FailureStatus.ARCHIVED, now, note, true))));
        return claimedBy == null;
    }

    /** Forgets where the record was delivered, and that it has passed. False, with no change, while a replay has it. */
    public boolean startOver(boolean reopen) {
        if (claimedBy != null) {
            return false;
        }
        if (reopen && passed != null) {
            failures().forEach(failure -> put(failure.with(FailureStatus.OPEN, now)));
        }
        history = DeliveryHistory.NONE;
        passed = null;
        return true;
    }

    /** Discards every log, if nothing about the record has been open since {@code cutoff}. */
    public void expire(Instant cutoff) {
        boolean expired = failures.values().stream()
                .allMatch(failure ->
                        !failure.isActive() && failure.standing().since().isBefore(cutoff));
        if (expired && reserved.isEmpty() && claimedBy == null) {
            logs.forEach(log -> discarded.add(log.key()));
            logs.clear();
            failures.clear();
        }
    }

    public void confirmDeleted(Set<String> keys) {
        discarded.removeAll(keys);
    }

    private void addFoundAttempt(List<LocatedLog> locatedLogs) {
        LogRef first = locatedLogs.getFirst().ref();
        LogRef latest = logs.isEmpty() ? first : logs.getLast();
        for (LocatedLog located : locatedLogs) {
            log(located);
            // Logs are found in any order, and with values hidden, so only a replay can tell what was first offered.
            addHistory(DeliveryHistory.of(located.log()).withoutOffers());
        }
        if (passed != null) {
            return;
        }
        if (latest.attemptId().equals(first.attemptId())) {
            for (LocatedLog located : locatedLogs) {
                if (failures.values().stream()
                        .noneMatch(failure -> failure.log().isRepeatOf(located.ref()))) {
                    put(IndexedFailure.of(freeId(), located, runs(locatedLogs.getFirst()), attempts(), now));
                }
            }
            applyClaimToStatuses();
        } else if (first.at().isAfter(latest.at())) {
            supersede(locatedLogs, false);
        }
    }

    /**
     * The new logs take over the record's failures and their ids, so the open count follows the newest attempt alone.
     */
    private void supersede(List<LocatedLog> locatedLogs, boolean edited) {
        List<String> runs = runs(locatedLogs.getFirst());
        List<IndexedFailure> unmatched = new ArrayList<>(failures.values());
        unmatched.sort(Comparator.comparing(IndexedFailure::status));
        List<LocatedLog> onOtherPaths = new ArrayList<>();
        for (LocatedLog located : locatedLogs) {
            Optional<IndexedFailure> samePath = unmatched.stream()
                    .filter(failure ->
                            failure.log().place().equals(located.ref().place()))
                    .findFirst();
            if (samePath.isPresent()) {
                unmatched.remove(samePath.get());
                renew(samePath.get(), located, runs, edited);
            } else {
                onOtherPaths.add(located);
            }
        }
        for (LocatedLog located : onOtherPaths) {
            if (unmatched.isEmpty()) {
                put(IndexedFailure.of(freeId(), located, runs, attempts(), now));
            } else {
                renew(unmatched.removeFirst(), located, runs, edited);
            }
        }
        for (IndexedFailure other : unmatched) {
            if (locatedLogs.stream().allMatch(LocatedLog::reachedGraph)) {
                put(other.with(FailureStatus.RESOLVED, now));
            } else if (other.status() != FailureStatus.RESOLVED) {
                // The record did not reach that path, which has therefore neither passed nor failed.
                failures.remove(other.id());
            }
        }
        applyClaimToStatuses();
    }

    private void renew(IndexedFailure old, LocatedLog located, List<String> runs, boolean edited) {
        if (old.log().key().equals(located.ref().key())) {
            return;
        }
        IndexedFailure fresh = IndexedFailure.of(old.id(), located, runs, attempts(), now);
        boolean stillArchived = old.status() == FailureStatus.ARCHIVED
                && !edited
                && old.standing().withRun() == null
                && old.cause().id().equals(fresh.cause().id());
        put(stillArchived || old.isActive() ? fresh.with(old.standing()) : fresh);
    }

    private void applyClaimToStatuses() {
        FailureStatus status = claimedBy == null ? FailureStatus.OPEN : FailureStatus.REPLAYING;
        failures().stream().filter(IndexedFailure::isActive).forEach(failure -> put(failure.with(status, now)));
    }

    private void log(LocatedLog located) {
        reserved.removeIf(log -> log.key().equals(located.ref().key()));
        if (!isLogged(located) && !discarded.contains(located.ref().key())) {
            logs.add(located.ref());
            logs.sort(Comparator.comparing(LogRef::at));
        }
    }

    private void discard(Predicate<LogRef> abandoned) {
        reserved.stream().filter(abandoned).forEach(log -> discarded.add(log.key()));
        reserved.removeIf(abandoned);
    }

    private Stream<LogRef> known() {
        return Stream.concat(logs.stream(), reserved.stream());
    }

    private int attempts() {
        return (int) logs.stream().map(LogRef::attemptId).distinct().count();
    }

    private List<String> runs(LocatedLog latest) {
        List<String> runs = Stream.concat(
                        failures.values().stream().flatMap(failure -> failure.origin().runs().stream()), latest.runs())
                .distinct()
                .toList();
        return runs.subList(Math.max(0, runs.size() - REMEMBERED_RUNS), runs.size());
    }

    private String freeId() {
        int number = 1;
        while (failures.containsKey(id + "-" + number)) {
            number++;
        }
        return id + "-" + number;
    }

    private void put(IndexedFailure failure) {
        failures.put(failure.id(), failure);
    }
}
