package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.PostgresServer;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import java.io.IOException;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "csv-postgres", description = "A typed CSV of 1,000,000 rows into PostgreSQL, against psql's \\copy.")
public final class CsvPostgresCase extends Case {
    /** As Sluice would create it. With no index, it is the table that suits the peer best. */
    private static final String TABLE = "CREATE TABLE trades (id bigint, symbol text, day date, open numeric,"
            + " close numeric, volume bigint, venue text, settled boolean)";

    @Option(names = "--rows", paramLabel = "N", description = "How many rows; 1,000,000 by default.")
    int rows = 1_000_000;

    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        TradeFile file = TradeFile.good(runtime, bench.size(rows, 2500));
        try (var postgres = new PostgresServer()) {
            postgres.psql(TABLE);
            TradePipeline trades = TradePipeline.intoPostgres(runtime, "postgres", postgres, "trades", false);
            Rounds.Medians times = bench.rounds(2, 5)
                    .compare(
                            () -> {
                                double seconds = bench.profile(
                                        runtime,
                                        "a row",
                                        file.rows(),
                                        () -> trades.load(file).seconds());
                                checkAndEmpty(postgres, file);
                                return seconds;
                            },
                            () -> {
                                double seconds = Rounds.seconds(
                                        () -> postgres.psql("\\copy trades FROM '" + file.path() + "' CSV HEADER"));
                                checkAndEmpty(postgres, file);
                                return seconds;
                            });
            bench.report(Result.fasterThan(
                    String.format(Locale.ROOT, "A CSV of %,d rows into PostgreSQL", file.rows()),
                    "`psql \\copy`",
                    times,
                    "s",
                    Result.Goal.atLeast(0.3)));
        }
    }

    private static void checkAndEmpty(PostgresServer postgres, TradeFile file)
            throws IOException, InterruptedException {
        TradePipeline.check(postgres, "trades", file);
        postgres.psql("TRUNCATE trades; CHECKPOINT");
    }
}
