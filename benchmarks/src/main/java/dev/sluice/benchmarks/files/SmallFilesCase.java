package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.events.TemporalPeer;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.raw.RawKeys;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "small-files",
        description = "1,000 small files dropped into the raw bucket at once, against one-activity workflows.")
public final class SmallFilesCase extends Case {
    private static final int ROWS = 10;

    @Option(names = "--files", paramLabel = "N", description = "How many files; 1,000 by default.")
    int files = 1000;

    private int drops;

    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        int count = bench.size(files, 10);
        try (var peer = new TemporalPeer(runtime)) {

            Rounds.Medians rates = bench.rounds(1, 2)
                    .compare(() -> drop(bench, runtime, count), () -> peer.oneActivityRate(Math.ceilDiv(count, 2)));
            bench.report(Result.against(
                    String.format(Locale.ROOT, "%,d small files dropped at once", count),
                    "One-activity workflows",
                    rates,
                    "/s",
                    Result.Goal.atLeast(0.5)));
        }
    }

    /** Files a second, from the first put to the last receipt. Sluice hears of them from the bucket alone. */
    private double drop(BenchRun bench, BenchRuntime runtime, int count) throws Exception {
        TradePipeline trades = TradePipeline.intoMongo(runtime, "drop-" + ++drops);
        Map<String, byte[]> objects = files(trades, count);
        double seconds = bench.profile(
                runtime,
                "a file",
                count,
                () -> Rounds.seconds(() -> {
                    runtime.bucket(runtime.store().rawBucket()).put(objects);
                    awaitLoaded(runtime, trades, count);
                }));
        checkAndDrop(runtime, trades, count);
        return count / seconds;
    }

    /** The content of each file, by its key in the raw bucket. */
    static Map<String, byte[]> files(TradePipeline trades, int count) {
        Map<String, byte[]> objects = new HashMap<>();
        for (long file = 0; file < count; file++) {
            var text = new StringBuilder(TradeFile.HEADER + "\n");
            for (int row = 1; row <= ROWS; row++) {
                text.append(TradeFile.row(file * ROWS + row, false, 0));
            }
            objects.put(
                    RawKeys.folderOf(trades.ref().project()) + "trades." + file + ".pipeline.csv",
                    text.toString().getBytes(StandardCharsets.UTF_8));
        }
        return objects;
    }

    static void awaitLoaded(BenchRuntime runtime, TradePipeline trades, int count) throws InterruptedException {
        Instant deadline = Instant.now().plus(TradePipeline.TIMEOUT);
        while ((trades.collection().estimatedDocumentCount() < (long) count * ROWS || isAtWork(runtime, trades))
                && Instant.now().isBefore(deadline)) {
            Thread.sleep(TradePipeline.POLL);
        }
    }

    static void checkAndDrop(BenchRuntime runtime, TradePipeline trades, int count) {
        expect("Receipts that say succeeded", count, succeeded(runtime, trades));
        trades.checkAndDrop(new TradeFile(runtime.scratch(""), count * ROWS, 0));
    }

    private static boolean isAtWork(BenchRuntime runtime, TradePipeline trades) {
        return Stream.of(RunApi.Status.QUEUED, RunApi.Status.RUNNING)
                .map(status -> new RunApi.Query(trades.ref(), null, status, null, null, null, 1))
                .anyMatch(
                        query -> !runtime.api().call(RunApi.LIST, query).runs().isEmpty());
    }

    private static long succeeded(BenchRuntime runtime, TradePipeline trades) {
        long found = 0;
        String after = null;
        do {
            RunApi.Receipts page = runtime.api()
                    .call(RunApi.LIST, RunApi.Query.of(trades.ref()).page(after));
            found += page.runs().stream()
                    .filter(run -> run.status() == RunApi.Status.SUCCEEDED && run.delivered() == ROWS)
                    .count();
            after = page.next();
        } while (after != null);
        return found;
    }
}
