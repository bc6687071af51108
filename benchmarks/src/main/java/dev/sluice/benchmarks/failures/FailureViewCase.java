package dev.sluice.benchmarks.failures;

import dev.sluice.benchmarks.files.TradeFile;
import dev.sluice.benchmarks.files.TradePipeline;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "failure-view",
        description = "The tree, the causes and the first page with 100,000 real logs, against listing the bucket.")
public final class FailureViewCase extends Case {
    private static final int PAGE = 100;
    private static final int FILES = 10;

    @Option(names = "--failures", paramLabel = "N", description = "How many logs; 100,000 by default.")
    int failures = 100_000;

    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        int wanted = bench.size(failures, 120);
        // It goes on from the logs that failure-flow has left, if that has run.
        TradePipeline trades = TradePipeline.intoMongo(runtime, FailureFlowCase.PROJECT);
        for (long have = inTree(runtime.api(), trades); have < wanted; have = inTree(runtime.api(), trades)) {
            bench.say("  %,d of %,d failures are logged.", have, wanted);
            TradeFile file = TradeFile.withBad(runtime, (int) Math.min(wanted - have, Math.max(PAGE, wanted / FILES)));
            trades.load(file);
            trades.checkAndDrop(file);
        }
        long logs = inTree(runtime.api(), trades);
        var bucket = runtime.bucket(runtime.store().failureBucket());
        Rounds.Medians times = bench.rounds(0, 3)
                .compare(
                        () -> bench.rounds(5, 21).median(() -> view(runtime.api(), trades, logs)),
                        () -> 1000
                                * Rounds.seconds(() -> expect(
                                        "Objects in the bucket",
                                        logs,
                                        bucket.keys("").size())));
        bench.report(Result.fasterThan(
                String.format(Locale.ROOT, "Tree, causes and first page with %,d failure logs", logs),
                "Listing the bucket",
                times,
                "ms",
                Result.Goal.atLeast(100)));
        // MinIO would scan the logs for many minutes.
        bench.closeRuntime();
    }

    /** The three calls, one after another. */
    private static double view(AdminApi api, TradePipeline trades, long logs) {
        Selection all = Selection.of(trades.ref().toString());
        long began = System.nanoTime();
        expect("Failures in the tree", logs, inTree(api, trades));
        expect(
                "Failures among the causes",
                logs,
                api.call(FailureApi.CAUSES, all).total());
        expect(
                "Failures on the first page",
                Math.min(PAGE, logs),
                api.call(FailureApi.PAGE, new FailureApi.PageRequest(all, null, PAGE))
                        .failures()
                        .size());
        return Rounds.secondsSince(began) * 1000;
    }

    private static long inTree(AdminApi api, TradePipeline trades) {
        return api.call(FailureApi.TREE).organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .flatMap(project -> project.pipelines().stream())
                .filter(pipeline -> trades.ref().equals(pipeline.pipeline()))
                .mapToLong(
                        pipeline -> pipeline.counts().open() + pipeline.counts().resolved())
                .sum();
    }
}
