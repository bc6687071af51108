package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.addEachToSet;
import static com.mongodb.client.model.Updates.addToSet;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.min;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.conversions.Bson;

/** Moves a repeat or a replacement from phase to phase. As in {@link RunStore}, a change of a stale run gives nothing. */
public record RepeatStore(RunStore store) {
    static final String CHECKED = "repeat.checked";
    private static final String PHASE = "repeat.phase";
    private static final String NOTES = "repeat.notes";
    private static final String STAYED = "repeat.stayed";
    private static final String OTHER_IDS = "repeat.otherIds";
    private static final String FENCE = "execution.fence";

    /** Another version of the run's file whose rows are in the targets: one that replaced it, or that it once replaced. */
    Optional<Run> otherLoadedVersion(Run run) {
        Set<String> seen = new HashSet<>(Set.of(run.id()));
        Deque<Run> related = new ArrayDeque<>(List.of(run));
        while (!related.isEmpty()) {
            Repeat repeat = related.remove().repeat();
            Stream.of(repeat.replacedBy(), repeat.toReplace().isPresent() ? null : repeat.replaces())
                    .filter(id -> id != null && seen.add(id))
                    .flatMap(id -> store.find(id).stream())
                    .forEach(related::add);
            Optional<Run> loaded = related.stream()
                    .filter(other -> other.repeat().replacedBy() == null && other.mayHaveDelivered())
                    .findFirst();
            if (loaded.isPresent()) {
                return loaded;
            }
        }
        return Optional.empty();
    }

    /** Queues the check of an ended run. Its counts, its lines and its loads stay as they are. */
    Optional<Run> begin(Run run, Repeat repeat, FileOptions options, RunReading reading) {
        boolean repeats = run.execution().repeats() || run.progress().counts().read() > 0;
        return store.change(
                run,
                combine(
                        set("status", Status.QUEUED),
                        unset("reason"),
                        set("options", Json.text(options)),
                        set("reading", reading.restarted(true, !repeats)),
                        set(
                                "execution",
                                run.execution().next(null, run.execution().limited(), repeats, List.of())),
                        set("repeat", repeat)),
                (session, _) -> store.files().keepObjects(session, run.id()));
    }

    /** What queuing a run changes while it is being checked: the check begins anew, as the pipeline may have changed. */
    static Bson checkAnew(Run run) {
        return combine(
                set(CHECKED, Checkpoint.START),
                set("repeat.failuresAccepted", run.repeat().failuresAccepted() || run.hold() == Hold.FAILURES));
    }

    /** Puts back the run as it was before a repeat that has changed nothing. */
    Optional<Run> restore(Run run, Repeat.Before before) {
        Run.Execution was = before.execution();
        Run.Execution now = run.execution();
        return store.change(
                run,
                combine(
                        set("status", before.status()),
                        unset("hold"),
                        set("reason", before.reason()),
                        set("options", before.options()),
                        set("reading", before.reading()),
                        set("execution", was.numbered(now.number(), now.fence() + 1)),
                        unset(PHASE),
                        unset("repeat.before"),
                        set("repeat.resend", false),
                        addToSet(NOTES, RunApi.REPEAT_CANCELLED)));
    }

    /**
     * Ends the check of a repeat, from where on the run's counts are those of the new load.
     *
     * @param otherRows whether the run now finds other rows than before
     * @param otherIds whether its deliveries get other ids than before
     */
    public Optional<Run> passCheck(
            Run run,
            boolean otherRows,
            boolean otherIds,
            boolean takesBack,
            List<String> notes,
            List<Repeat.Stayed> outOfReach) {
        Repeat.Series series = run.repeat().series();
        List<Bson> updates = new ArrayList<>(List.of(
                passed(run, takesBack, notes, outOfReach),
                set(OTHER_IDS, otherIds || run.repeat().otherIds())));
        if (otherRows) {
            updates.add(set(
                    "repeat.series", new Repeat.Series(series.number() + 1, series.keys(run.id()), series.arrival())));
            updates.add(addToSet("repeat.inherits", run.id()));
        }
        if (takesBack) {
            updates.add(unset("repeat.replacedBy"));
        }
        return store.change(run, combine(updates), (session, _) -> store.files().clearLines(session, run.id()));
    }

    /**
     * Ends the check of a replacement, and gives it the loads of the replaced run. Both runs change in one transaction, and
     * only if neither has changed since it was read, so no undo and no other replacement can go on beside it.
     */
    public Optional<Run> takePlace(Run run, Run replaced, boolean takesBack, List<String> notes) {
        Bson takeOver = combine(
                passed(replaced, takesBack, notes, List.of()),
                set(OTHER_IDS, true),
                set(
                        "repeat.series",
                        new Repeat.Series(0, replaced.repeat().series().keys(replaced.id()), arrivalAfter(replaced))),
                set(
                        "repeat.inherits",
                        Stream.concat(replaced.repeat().inherits().stream(), Stream.of(replaced.id()))
                                .distinct()
                                .toList()),
                RunLoads.replacing(takesBack ? replaced.loads().notTakenBack() : List.of()));
        Status status = takesBack ? Status.UNDONE : replaced.status().hasEnded() ? replaced.status() : Status.CANCELLED;
        Bson giveUp = combine(
                set("status", status),
                unset("hold"),
                set("reason", "The run " + run.id() + " has taken its place."),
                inc(FENCE, 1L),
                min("execution.endedAt", Instant.now()),
                unset(PHASE),
                set("repeat.replacedBy", run.id()));
        return store.transaction(session -> {
            if (store.runs().countDocuments(session, Filters.or(RunStore.unchanged(run), RunStore.unchanged(replaced)))
                    < 2) {
                return Optional.empty();
            }
            store.runs().updateOne(session, eq(replaced.id()), giveUp);
            store.runs().updateOne(session, eq(run.id()), takeOver);
            return Optional.ofNullable(store.runs().find(session, eq(run.id())).first());
        });
    }

    /** Adds loads of the replaced run that a replay has used since the check. */
    public Optional<Run> addReplaced(Run run, List<RunLoads.Entry> loads) {
        return store.change(run, RunLoads.replacing(loads));
    }

    /** Begins a new load, which supersedes all that the run has. So does a replay of the replaced run from now on. */
    public Optional<Run> beginLoad(Run run, List<String> notes) {
        return store.change(
                run,
                combine(
                        set(PHASE, Phase.LOAD),
                        RunLoads.nextGeneration(),
                        set("repeat.inherits", List.of()),
                        addEachToSet(NOTES, notes)),
                (session, _) -> {
                    store.totals().clearEffects(session, run.id());
                    store.runs()
                            .updateMany(
                                    session,
                                    and(Filters.in("_id", run.repeat().inherits()), eq("repeat.replacedBy", run.id())),
                                    RunLoads.nextGeneration());
                });
    }

    public Optional<Run> beginFinish(Run run, Checkpoint progress, List<String> notes, List<Repeat.Stayed> unpaired) {
        return store.change(
                run,
                combine(
                        set(PHASE, Phase.FINISH),
                        set("progress", progress),
                        addEachToSet(NOTES, notes),
                        addEachToSet(STAYED, unpaired)));
    }

    /** For a run with earlier rows that a target has no notes of. */
    public Optional<Run> markNotNoted(Run run) {
        return store.change(run, set("loads.gap", RunLoads.Gap.NOT_NOTED));
    }

    public Optional<Run> addStayed(Run run, List<Repeat.Stayed> stayed, List<String> notes) {
        boolean anyKept = Stream.concat(run.repeat().stayed().stream(), stayed.stream())
                .anyMatch(rows -> rows.cause() == Repeat.Stayed.Cause.KEPT);
        return store.change(
                run,
                combine(
                        addEachToSet(STAYED, stayed),
                        addEachToSet(NOTES, notes),
                        set(OTHER_IDS, anyKept && run.repeat().otherIds())));
    }

    /** Stores a load before it gets rows that were kept. */
    public Optional<Run> addHeir(Run run, RunLoads.Entry heir) {
        return store.change(run, addToSet("loads.live", heir));
    }

    Optional<Run> choose(Run run, RunApi.CorrectionChoice choice) {
        return store.change(run, set("repeat.corrections", choice));
    }

    /** What a run's end changes. A cancelled one keeps its phase, which says how far it came. */
    static Bson ended(RunOutcome ending) {
        return ending.status() == Status.SUCCEEDED || ending.status() == Status.PARTIAL
                ? combine(unset(PHASE), unset("repeat.before"))
                : combine();
    }

    private static Bson passed(Run earlier, boolean takesBack, List<String> notes, List<Repeat.Stayed> outOfReach) {
        return combine(
                set(PHASE, Phase.CLEAR),
                set("repeat.takesBack", takesBack),
                set(NOTES, notes),
                set(
                        STAYED,
                        Stream.concat(earlier.repeat().leftBehind().stream(), outOfReach.stream())
                                .toList()),
                set("progress", Checkpoint.START),
                unset("reading.lastFile"),
                set("execution.repeats", true));
    }

    private long arrivalAfter(Run replaced) {
        Instant last = Instant.EPOCH;
        for (int number = 0; ; number++) {
            ObjectVersion object = store.object(replaced, number).orElse(null);
            if (object == null) {
                return ChronoUnit.MICROS.between(Instant.EPOCH, last) + 1;
            }
            last = Collections.max(List.of(last, replaced.repeat().series().arrivalOf(object, number)));
        }
    }
}
