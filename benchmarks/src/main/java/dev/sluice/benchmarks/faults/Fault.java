package dev.sluice.benchmarks.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * One blow to one process.
 *
 * @param delay how long after a file has begun to load it falls
 * @param length how long a frozen process stays so, or the target stays dead
 */
record Fault(Component component, Kind kind, Duration delay, Duration length) {
    /** Every blow to every victim. */
    static final int ROUND = Component.values().length * Kind.values().length;

    /** Beyond an activity's heartbeat timeout, so that its work is given to another while it still means to do it. */
    private static final int LONG_MILLIS = 18_000;

    enum Component {
        RUNTIME,
        MONGODB,
        MINIO,
        TEMPORAL,
        TARGET;

        String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    enum Kind {
        KILL,
        FREEZE
    }

    /** Whole rounds in a shuffled order. After the first round, one freeze in three is long. */
    static List<Fault> plan(long seed, int count) {
        var random = new Random(seed);
        List<Fault> plan = new ArrayList<>();
        while (plan.size() < count) {
            List<Fault> round = new ArrayList<>();
            for (Component victim : Component.values()) {
                for (Kind blow : Kind.values()) {
                    boolean isLong = !plan.isEmpty() && blow == Kind.FREEZE && random.nextInt(3) == 0;
                    Duration length = Duration.ofMillis(isLong ? LONG_MILLIS : random.nextInt(500, 7000));
                    round.add(new Fault(victim, blow, Duration.ofMillis(random.nextInt(100)), length));
                }
            }
            Collections.shuffle(round, random);
            plan.addAll(round);
        }
        return List.copyOf(plan.subList(0, count));
    }

    @Override
    public String toString() {
        return kind == Kind.KILL
                ? "kill " + component.code()
                : String.format(Locale.ROOT, "freeze %s for %.1f s", component.code(), length.toMillis() / 1000.0);
    }
}
