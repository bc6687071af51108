package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "more-rows", description = "A CSV of 10,000,000 rows against one of 1,000,000, in a heap of 256 MB.")
public final class MoreRowsCase extends Case {
    @Option(names = "--rows", paramLabel = "N", description = "How many the smaller file has; 1,000,000 by default.")
    int rows = 1_000_000;

    @Override
    public void run(BenchRun bench) throws Exception {
        if (bench.tiny()) {
            measure(bench, bench.runtime(), 500);
            return;
        }
        try (BenchRuntime runtime = bench.newRuntime("-Xmx256m")) {
            measure(bench, runtime, rows);
        }
    }

    /** The smaller file goes before and after the larger, so that a drift of the machine counts for neither. */
    private static void measure(BenchRun bench, BenchRuntime runtime, int rows) throws Exception {
        TradePipeline trades = TradePipeline.intoMongo(runtime, "more-rows");
        TradeFile small = TradeFile.good(runtime, rows);
        TradeFile large = TradeFile.good(runtime, rows * 10);
        double before = bench.rounds(1, 1).median(() -> load(trades, small));
        double seconds = load(trades, large);
        bench.report(Result.against(
                String.format(Locale.ROOT, "Ten times the rows (%,d) with the same heap", large.rows()),
                String.format(Locale.ROOT, "%,d rows", rows),
                new Rounds.Medians(seconds, Rounds.medianOf(before, load(trades, small))),
                "s",
                Result.Goal.atMost(11)));
    }

    private static double load(TradePipeline trades, TradeFile file) throws InterruptedException {
        double seconds = trades.load(file).seconds();
        trades.checkAndDrop(file);
        return seconds;
    }
}
