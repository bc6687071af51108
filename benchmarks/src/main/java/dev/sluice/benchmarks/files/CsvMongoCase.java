package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.PeerPrograms;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "csv-mongodb", description = "A typed CSV of 1,000,000 rows into MongoDB, against mongoimport -j 2.")
public final class CsvMongoCase extends Case {
    /** The types that Sluice's schema stores, so that both sides write the same values. */
    private static final String TYPED_HEADER = "id.int32(),symbol.string(),day.string(),open.decimal(),close.decimal(),"
            + "volume.int32(),venue.string(),settled.boolean()";

    @Option(names = "--rows", paramLabel = "N", description = "How many rows; 1,000,000 by default.")
    int rows = 1_000_000;

    @Override
    public void run(BenchRun bench) throws Exception {
        Path mongoimport = PeerPrograms.fetch(
                        "mongo-tools=100.13.0", PeerPrograms.cache().resolve("peers"))
                .resolve("mongoimport");
        BenchRuntime runtime = bench.runtime();
        TradePipeline trades = TradePipeline.intoMongo(runtime, "mongodb");
        if (!bench.tiny()) {
            TradeFile warmUp = TradeFile.good(runtime, Math.min(rows, 300_000));
            trades.load(warmUp);
            trades.checkAndDrop(warmUp);
        }
        TradeFile file = TradeFile.good(runtime, bench.size(rows, 2500));
        TradeFile typed = new TradeFile(runtime.scratch("typed.csv"), file.rows(), 0).write(TYPED_HEADER);
        Rounds.Medians times = bench.rounds(0, 3)
                .compare(
                        () -> {
                            double seconds = bench.profile(
                                    runtime,
                                    "a row",
                                    file.rows(),
                                    () -> trades.load(file).seconds());
                            trades.checkAndDrop(file);
                            return seconds;
                        },
                        () -> importWith(mongoimport, runtime, trades, typed));
        bench.report(Result.fasterThan(
                String.format(Locale.ROOT, "A CSV of %,d rows into MongoDB", file.rows()),
                "`mongoimport -j 2`",
                times,
                "s",
                Result.Goal.atLeast(1.2)));
    }

    private static double importWith(Path mongoimport, BenchRuntime runtime, TradePipeline trades, TradeFile file)
            throws IOException, InterruptedException {
        long began = System.nanoTime();
        PeerPrograms.run(
                runtime.scratch(""),
                List.of(
                        mongoimport.toString(),
                        "--uri=" + runtime.credentials().mongoUri(),
                        "--db=" + trades.collection().getNamespace().getDatabaseName(),
                        "--collection=" + trades.collection().getNamespace().getCollectionName(),
                        "--type=csv",
                        "--headerline",
                        "--columnsHaveTypes",
                        "--numInsertionWorkers=2",
                        "--file=" + file.path()));
        double seconds = Rounds.secondsSince(began);
        trades.checkAndDrop(file);
        return seconds;
    }
}
