package dev.sluice.runtime.source.files.undo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.index.RunTotalsStore.RunTotals;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.undo.LoadRemover.Removal;
import dev.sluice.runtime.target.spi.UndoLog;
import dev.sluice.runtime.work.EffectCounts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares what the targets know of a run with what its receipt says was delivered, so that no row goes unmentioned.
 *
 * @param targets by id, those of all the versions that the run has used
 * @param delivered by target id, what the receipt counts
 * @param sent by target id, how many rows an HTTP or Slack target has had, also past the checkpoint
 * @param accountedFor by target id, how many of those deliveries an earlier undo has dealt with
 */
record UndoReport(
        Run run,
        Map<String, Target> targets,
        Map<String, TargetCounts> delivered,
        Map<String, Long> sent,
        Map<String, Long> accountedFor) {

    static UndoReport of(Run run, RunStore runs, Pipelines pipelines, Map<String, Long> sent) {
        RunLoads loads = run.loads();
        Map<String, Target> targets = new TreeMap<>();
        Stream.concat(
                        Stream.of(loads.live(), loads.takenBack())
                                .flatMap(List::stream)
                                .map(RunLoads.Entry::version),
                        Stream.ofNullable(run.execution().pipelineVersion()))
                .distinct()
                .sorted()
                .forEach(version -> targets.putAll(
                        pipelines.version(run.pipelineId(), version).pipeline().targets()));
        Map<String, TargetCounts> delivered = new HashMap<>(runs.totals()
                .of(List.of(run.id()))
                .getOrDefault(run.id(), RunTotals.NONE)
                .effects()
                .plus(Objects.requireNonNullElse(run.progress().effects(), EffectCounts.NONE))
                .toApi());
        if (run.progress().effects() == null) {
            // Earlier releases did not count by target.
            var all = new TargetCounts(run.progress().counts().delivered(), 0, 0, Map.of());
            targets.keySet().forEach(id -> delivered.merge(id, all, TargetCounts::plus));
        } else if (loads.gap() != null && run.execution().repeats()) {
            // A repeat that takes nothing back offers no target the records that replays have delivered.
            var all = new TargetCounts(run.progress().counts().delivered(), 0, 0, Map.of());
            delivered.replaceAll((_, counts) ->
                    counts.skipped() > 0 && counts.inserted() + counts.replaced() + counts.skipped() < all.inserted()
                            ? all
                            : counts);
        }
        Map<String, Long> accountedFor = new HashMap<>();
        RunLoads.Undo last = loads.undo();
        Repeat.Before before = run.repeat().before();
        if (last != null
                && last.isOf(run.repeat().isChecking() && before != null ? before.execution() : run.execution())) {
            Json.read(last.accountedFor(), JsonNode.class)
                    .forEachEntry((id, count) -> accountedFor.put(id, count.longValue()));
        }
        return new UndoReport(run, targets, delivered, sent, accountedFor);
    }

    /** By target id, the fewest rows that the run's deliveries so far can have written. */
    Map<String, Long> written() {
        Map<String, Long> written = new HashMap<>();
        delivered.forEach((id, counts) -> written.put(
                id,
                run.loads().gap() != null || !canTakeBack(id)
                        ? counts.inserted() + counts.replaced() + counts.skipped()
                        : Math.max(counts.inserted(), Math.min(1, counts.replaced()))));
        sent.forEach((id, rows) -> written.merge(id, rows, Math::max));
        return written;
    }

    boolean canTakeBack(String targetId) {
        Target target = targets.get(targetId);
        return target == null || target.can(Capability.UNDO);
    }

    /** An undo that is under way. What it cannot find is known only at its end. */
    UndoApi.Undo soFar(List<Removal> removals, long archived, @Nullable Instant startedAt) {
        List<TargetUndo> parts = parts(removals, false, _ -> List.of());
        Set<String> begun = removals.stream()
                .flatMap(removal -> removal.place().targetIds().stream())
                .collect(Collectors.toSet());
        long remaining = sum(removals, UndoLog.Result::remaining)
                + targets.keySet().stream()
                        .filter(id -> canTakeBack(id) && !begun.contains(id))
                        .mapToLong(this::expected)
                        .sum();
        return undo(UndoApi.Status.RUNNING, parts, remaining, archived, startedAt, null);
    }

    UndoApi.Undo preview(List<Removal> removals, long archived, UnaryOperator<List<UndoApi.Row>> shown) {
        return undo(UndoApi.Status.PREVIEW, parts(removals, true, shown), 0, archived, null, null);
    }

    UndoApi.Undo ended(List<Removal> removals, UndoApi.Undo start) {
        List<TargetUndo> parts = parts(removals, true, _ -> List.of());
        boolean whole = run.repeat().leftBehind().isEmpty()
                && parts.stream().allMatch(part -> part.kept() == 0 && part.notUndone() == 0);
        UndoApi.Status status = whole ? UndoApi.Status.SUCCEEDED : UndoApi.Status.PARTIAL;
        return undo(status, parts, 0, start.archived(), start.startedAt(), Instant.now());
    }

    /** How many rows are in a database or an object store where the undo cannot reach them. */
    long outOfReach(UndoApi.Undo undo) {
        return partsOutOfReach(undo).mapToLong(TargetUndo::notUndone).sum();
    }

    Stream<TargetUndo> partsOutOfReach(UndoApi.Undo undo) {
        return undo.targets().stream().filter(part -> canTakeBack(part.target()) && part.notUndone() > 0);
    }

    private long expected(String id) {
        return Math.max(0, written().getOrDefault(id, 0L) - accountedFor.getOrDefault(id, 0L));
    }

    private List<TargetUndo> parts(List<Removal> removals, boolean complete, UnaryOperator<List<UndoApi.Row>> shown) {
        List<TargetUndo> parts = new ArrayList<>();
        targets.forEach((id, target) -> {
            List<Removal> own = removals.stream()
                    .filter(removal -> removal.place().targetId().equals(id))
                    .toList();
            boolean sharesPlace = own.isEmpty()
                    && removals.stream()
                            .anyMatch(removal -> removal.place().targetIds().contains(id));
            Optional<String> unnoted = own.stream()
                    .flatMap(removal -> Stream.ofNullable(removal.result().unnoted()))
                    .findFirst();
            long notUndone = !canTakeBack(id)
                    ? expected(id)
                    : complete && !sharesPlace ? Math.max(unnoted.isPresent() ? 1 : 0, missing(id, removals)) : 0;
            if (!own.isEmpty() || notUndone > 0) {
                parts.add(new TargetUndo(
                        id,
                        own.isEmpty()
                                ? target.connector()
                                : own.stream()
                                        .map(removal -> removal.place().log().place())
                                        .distinct()
                                        .collect(Collectors.joining(", ")),
                        sum(own, UndoLog.Result::removed),
                        sum(own, UndoLog.Result::restored),
                        sum(own, UndoLog.Result::kept),
                        sum(own, UndoLog.Result::gone),
                        notUndone,
                        notUndone > 0 ? unnoted.orElseGet(() -> whyNotUndone(target, !own.isEmpty())) : whereElse(),
                        shown.apply(own.stream()
                                .flatMap(removal -> removal.result().rows().stream())
                                .toList())));
            }
        });
        return parts;
    }

    /** Targets that share a place are counted together, and so are the places that one target has had. */
    private long missing(String id, List<Removal> removals) {
        if (whereElse() != null) {
            return 0;
        }
        Set<String> ids = Stream.concat(
                        Stream.of(id),
                        removals.stream()
                                .map(removal -> removal.place().targetIds())
                                .filter(sharing -> sharing.contains(id))
                                .flatMap(List::stream))
                .collect(Collectors.toSet());
        List<Removal> there = removals.stream()
                .filter(removal -> !Collections.disjoint(removal.place().targetIds(), ids))
                .toList();
        // With a gap, the values that a row gets back may be the run's own.
        long found = sum(
                there,
                result -> result.removed()
                        + result.gone()
                        + result.kept()
                        + (run.loads().gap() == null ? result.restored() : 0));
        // Targets that share a place with keys may have written the same rows.
        LongSummaryStatistics expected = ids.stream().mapToLong(this::expected).summaryStatistics();
        boolean keyed = there.stream().anyMatch(removal -> removal.place().isKeyed());
        return Math.max(0, (keyed ? expected.getMax() : expected.getSum()) - found);
    }

    /** A corrected export's rows are also those of the runs that it corrects, and may have left with them. */
    private @Nullable String whereElse() {
        RunLoads.Undo undo = run.loads().undo();
        boolean undoing = run.status() == Status.UNDOING && undo != null;
        String current = "+" + run.id() + "." + (run.loads().generation() - (undoing ? 1 : 0));
        String others = run.loads().takenBack().stream()
                .filter(entry -> entry.id().endsWith(current))
                .filter(entry -> undo == null || !undo.loads().contains(entry))
                .map(entry -> entry.runIds().getFirst())
                .distinct()
                .collect(Collectors.joining(", "));
        return others.isEmpty() || run.loads().gap() != null
                ? null
                : "The records that it corrected for the run " + others + " were taken back with that run. If that"
                        + " was repeated or replaced, they are now rows of the new load, and go when it is undone.";
    }

    private String whyNotUndone(Target target, boolean reached) {
        String byHand = " Remove its rows in the target itself, or load a corrected file over rows that have keys.";
        if (!target.can(Capability.UNDO)) {
            return "What was sent to " + target.connector() + " cannot be taken back. Correct it there.";
        }
        return switch (run.loads().gap()) {
            case EARLIER_RELEASE -> "A release that kept nothing for an undo loaded this run." + byHand;
            case UNDO_OFF ->
                "The run was loaded while undo.retentionDays was 0, so nothing was kept for an undo." + byHand;
            case EXPIRED -> "The run is older than undo.retentionDays, and what an undo needs was deleted." + byHand;
            case NOT_NOTED -> "A target was not allowed to keep notes when the run was loaded." + byHand;
            case null ->
                reached
                        ? "The target has no note of these rows. If the connector " + target.connector()
                                + " pointed elsewhere when they were loaded, point it there and undo the run again."
                                + " Otherwise look for them in the target itself."
                        : "The connector " + target.connector() + " was deleted or has another type now. Create it"
                                + " as it was, and undo the run again.";
        };
    }

    private UndoApi.Undo undo(
            UndoApi.Status status,
            List<TargetUndo> parts,
            long remaining,
            long archived,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {
        String stayed =
                run.repeat().leftBehind().stream().map(Repeat.Stayed::describe).collect(Collectors.joining(" "));
        return new UndoApi.Undo(
                run.id(),
                status,
                parts.stream().mapToLong(TargetUndo::removed).sum(),
                parts.stream().mapToLong(TargetUndo::restored).sum(),
                parts.stream().mapToLong(TargetUndo::kept).sum(),
                parts.stream().mapToLong(TargetUndo::notUndone).sum(),
                remaining,
                archived,
                stayed.isEmpty() ? null : "These counts leave out what a repeat had left behind. " + stayed,
                parts,
                startedAt,
                endedAt);
    }

    private static long sum(List<Removal> removals, ToLongFunction<UndoLog.Result> count) {
        return removals.stream().map(Removal::result).mapToLong(count).sum();
    }
}
