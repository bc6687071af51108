package dev.sluice.benchmarks;

import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** {@code ./sluice bench}, and the list of cases. */
@Command(
        name = "./sluice bench",
        description =
                "Measure Sluice against real services. With no case, runs them all. Exits 1 if a case misses its limit.",
        footer = "%nExample:%n  ./sluice bench failure-index --failures 100000",
        subcommands = {FailureIndexCase.class, FailureFlowCase.class})
public final class Bench implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() {
        int worst = 0;
        for (String name : command.subcommands().keySet()) {
            worst = Math.max(worst, new CommandLine(new Bench()).execute(name));
        }
        return worst;
    }
}
