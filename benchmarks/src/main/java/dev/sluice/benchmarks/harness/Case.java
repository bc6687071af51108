package dev.sluice.benchmarks.harness;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** One measurement: a picocli {@link Command} that is listed in {@code Bench}. */
public abstract class Case implements Callable<Integer> {
    @ParentCommand
    Runner runner;

    /** The parent command, which holds the options that all cases share. */
    public interface Runner {
        /** Returns the exit status. */
        int run(List<Case> cases);
    }

    /** Measures, checks at the target that every record arrived, throws if one did not, and reports its rows. */
    public abstract void run(BenchRun bench) throws Exception;

    /** False for a case that runs only when it is named. */
    public boolean runsWithTheRest() {
        return true;
    }

    public final String name() {
        return getClass().getAnnotation(Command.class).name();
    }

    @Override
    public final Integer call() {
        return runner.run(List.of(this));
    }

    /** Throws unless the counts are equal, so that a fast but wrong result cannot pass. */
    public static void expect(String what, long expected, long found) {
        if (found != expected) {
            throw new IllegalStateException(what + ": expected " + expected + " and found " + found + ".");
        }
    }
}
