package dev.sluice.benchmarks.harness;

import dev.sluice.benchmarks.Bench;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** One measurement: a picocli {@link Command} that is listed in {@link Bench}. */
public abstract class Case implements Callable<Integer> {
    @ParentCommand
    Bench bench;

    /** Measures, checks at the target that every record arrived, throws if one did not, and reports its rows. */
    public abstract void run(BenchRun trial) throws Exception;

    /** False for a case that runs only when it is named. */
    public boolean runsWithTheRest() {
        return true;
    }

    public final String name() {
        return getClass().getAnnotation(Command.class).name();
    }

    @Override
    public final Integer call() {
        return bench.run(List.of(this));
    }

    /** Keeps a quick wrong answer from passing. */
    public static void expect(String what, long expected, long found) {
        if (found != expected) {
            throw new IllegalStateException(what + ": expected " + expected + " and found " + found + ".");
        }
    }
}
