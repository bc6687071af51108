package dev.sluice.benchmarks;

import dev.sluice.benchmarks.console.LaunchCase;
import dev.sluice.benchmarks.console.StallCase;
import dev.sluice.benchmarks.events.EventRateCase;
import dev.sluice.benchmarks.events.LoneEventCase;
import dev.sluice.benchmarks.events.ManyPipelinesCase;
import dev.sluice.benchmarks.failures.FailureFlowCase;
import dev.sluice.benchmarks.failures.FailureIndexCase;
import dev.sluice.benchmarks.failures.FailureViewCase;
import dev.sluice.benchmarks.faults.FaultsCase;
import dev.sluice.benchmarks.files.CsvMongoCase;
import dev.sluice.benchmarks.files.CsvPostgresCase;
import dev.sluice.benchmarks.files.FileBurstCase;
import dev.sluice.benchmarks.files.MoreRowsCase;
import dev.sluice.benchmarks.files.SmallFilesCase;
import dev.sluice.benchmarks.files.UndoCase;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Report;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.benchmarks.learn.LearnCase;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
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
        description = "Measure Sluice and its peers against real services. With no case, runs all but the long ones."
                + " Exits 1 if a case misses its goal.",
        footer = "%nExample:%n  ./sluice bench failure-index --failures 100000",
        subcommands = {
            // In the order of the table.
            EventRateCase.class,
            ManyPipelinesCase.class,
            LoneEventCase.class,
            CsvMongoCase.class,
            CsvPostgresCase.class,
            UndoCase.class,
            SmallFilesCase.class,
            FileBurstCase.class,
            FailureFlowCase.class,
            FailureViewCase.class,
            MoreRowsCase.class,
            LaunchCase.class,
            StallCase.class,
            FailureIndexCase.class,
            FaultsCase.class,
            LearnCase.class,
        })
public final class Bench implements Callable<Integer>, Case.Runner {
    @Spec
    CommandSpec command;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = "--tiny",
            scope = ScopeType.INHERIT,
            description = "Run at a tiny size, which checks that every record arrives and judges no speed.")
    boolean tiny;

    @Option(
            names = "--jvm",
            paramLabel = "OPTION",
            scope = ScopeType.INHERIT,
            description =
                    "Pass an option to the runtime's JVM, such as --jvm=-XX:StartFlightRecording=filename=run.jfr")
    List<String> jvmOptions = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() {
        return run(command.subcommands().values().stream()
                .map(line -> line.<Case>getCommand())
                .filter(Case::runsWithTheRest)
                .toList());
    }

    /** A case that fails sets the exit status, and the other cases still run. */
    @Override
    public int run(List<Case> cases) {
        PrintWriter err = command.commandLine().getErr();
        var report = new Report(!tiny);
        boolean failed = false;
        try (var bench = new BenchRun(tiny, jvmOptions, report, err)) {
            for (Case each : cases) {
                long began = System.nanoTime();
                bench.say("Running %s.", each.name());
                try {
                    each.run(bench);
                    bench.say("%s took %.0f s.", each.name(), Rounds.secondsSince(began));
                } catch (Exception e) {
                    failed = true;
                    bench.say("%s failed.", each.name());
                    e.printStackTrace(err);
                }
            }
        }
        report.print(command.commandLine().getOut());
        err.flush();
        return failed || report.missedAGoal() ? 1 : 0;
    }
}
