package dev.sluice.benchmarks.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * One process is killed or frozen.
 *
 * @param delay the time from the start of the work that it interrupts to the fault
 * @param length how long a frozen process stays frozen, or a killed server stays down
 */
record Fault(Component component, Kind kind, Duration delay, Duration length) {
    /** Longer than an activity's heartbeat timeout and a pull's lease, so that a second worker takes over while the first is alive. */
    private static final int LONG_MILLIS = 18_000;

    enum Component {
        RUNTIME,
        MONGODB,
        MINIO,
        TEMPORAL,
        TARGET,
        OPENSSH,
        POSTGRESQL,
        MARIADB;

        String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    enum Kind {
        KILL,
        FREEZE
    }

    /** A round kills and freezes each component, in a shuffled order. After the first round, one freeze in three is long. */
    static List<Fault> plan(long seed, int count, List<Component> components) {
        var random = new Random(seed);
        List<Fault> plan = new ArrayList<>();
        while (plan.size() < count) {
            List<Fault> round = new ArrayList<>();
            for (Component component : components) {
                for (Kind kind : Kind.values()) {
                    boolean isLong = !plan.isEmpty() && kind == Kind.FREEZE && random.nextInt(3) == 0;
                    Duration length = Duration.ofMillis(isLong ? LONG_MILLIS : random.nextInt(500, 7000));
                    round.add(new Fault(component, kind, Duration.ofMillis(random.nextInt(100)), length));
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
