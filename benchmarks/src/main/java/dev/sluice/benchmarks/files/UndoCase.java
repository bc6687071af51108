package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.CpuTimes;
import dev.sluice.benchmarks.harness.PostgresServer;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "undo",
        description = "Loads into MongoDB and PostgreSQL that can be undone, against the same with undo off."
                + " Then undoing each, against its load.")
public final class UndoCase extends Case {
    /** A row with a key takes about this many times as long. */
    private static final int KEYED_COST = 6;
    /** PostgreSQL takes rows about this many times as fast. */
    private static final int POSTGRES_SPEED = 2;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description =
                    "How many rows go into MongoDB without keys; 240,000 by default. The other loads follow from it.")
    int rows = 240_000;

    @Override
    public void run(BenchRun bench) throws Exception {
        if (bench.tiny()) {
            measure(bench, bench.runtime());
            return;
        }
        // Both runtimes are new, so that neither has had more time to compile.
        try (BenchRuntime on = bench.newRuntime()) {
            measure(bench, on);
        }
    }

    private void measure(BenchRun bench, BenchRuntime on) throws Exception {
        try (BenchRuntime off = bench.newRuntime(Map.of("SLUICE_UNDO_RETENTION_DAYS", "0"));
                var postgres = new PostgresServer()) {
            for (boolean keyed : List.of(false, true)) {
                int count = bench.size(rows, 1800) / (keyed ? KEYED_COST : 1);
                compare(
                        bench,
                        "MongoDB",
                        count,
                        new Side(bench, on, true, null, keyed),
                        new Side(bench, off, false, null, keyed));
                compare(
                        bench,
                        "PostgreSQL",
                        count * POSTGRES_SPEED,
                        new Side(bench, on, true, postgres, keyed),
                        new Side(bench, off, false, postgres, keyed));
            }
        }
    }

    private static void compare(BenchRun bench, String store, int count, Side on, Side off) throws Exception {
        TradeFile file = TradeFile.good(on.runtime, count);
        TradeFile before = on.keyed ? file.corrected() : new TradeFile(file.path(), 0, 0);
        on.reset(before);
        off.reset(before);
        Rounds rounds = bench.rounds(1, 3);
        List<Double> undos = new ArrayList<>();
        Rounds.Medians loads = rounds.compare(
                () -> {
                    TradePipeline.Load load = on.load(file);
                    undos.add(on.undo(load, count, before));
                    on.reset(before);
                    return load.seconds();
                },
                () -> {
                    double seconds = off.load(file).seconds();
                    off.reset(before);
                    return seconds;
                });
        double undo = Rounds.medianOf(undos.subList(rounds.warmUp(), undos.size()), seconds -> seconds);
        String what = String.format(
                Locale.ROOT, on.keyed ? "%,d rows replaced in %s" : "%,d rows without keys into %s", count, store);
        bench.report(Result.against(
                what + ", undoable", "With undo off", loads, "s", Result.Goal.atMost(on.keyed ? 1.5 : 1.1)));
        bench.report(Result.against(
                "The same load, undone",
                "The load",
                new Rounds.Medians(undo, loads.sluice()),
                "s",
                Result.Goal.atMost(2)));
    }

    /** One runtime's pipeline and its target, which is a collection if {@code postgres} is null. */
    private static final class Side {
        private final BenchRun bench;
        private final BenchRuntime runtime;
        private final boolean undoable;
        private final @Nullable PostgresServer postgres;
        private final boolean keyed;
        private final String table;
        private final TradePipeline trades;

        private @Nullable TradeFile stored;

        Side(BenchRun bench, BenchRuntime runtime, boolean undoable, @Nullable PostgresServer postgres, boolean keyed) {
            this.bench = bench;
            this.runtime = runtime;
            this.undoable = undoable;
            this.postgres = postgres;
            this.keyed = keyed;
            String kind = keyed ? "keyed" : "plain";
            table = kind + (undoable ? "_on" : "_off");
            trades = postgres == null
                    ? TradePipeline.intoMongo(runtime, "mongodb-" + kind, keyed)
                    : TradePipeline.intoPostgres(runtime, "postgres-" + kind, postgres, table, keyed);
        }

        TradePipeline.Load load(TradeFile file) throws Exception {
            CpuTimes start = cpu();
            TradePipeline.Load load = trades.load(file);
            say(load.seconds(), "a row with undo " + (undoable ? "on" : "off"), start, file.rows());
            expect("Runs that can be undone", undoable ? 1 : 0, load.undoable() ? 1 : 0);
            expect(
                    "Replaced rows",
                    stored == null ? 0 : stored.rows(),
                    load.counts().replaced());
            check(file);
            return load;
        }

        double undo(TradePipeline.Load load, int count, TradeFile before) throws Exception {
            CpuTimes start = cpu();
            double seconds = trades.undo(load);
            say(seconds, "undoing a row", start, count);
            check(before);
            return seconds;
        }

        /** Leaves the target with these rows, or with none, and with no work left over for the next round. */
        void reset(TradeFile before) throws Exception {
            if (keyed && !before.equals(stored)) {
                load(before);
            } else if (!keyed && stored != null) {
                stored = before;
                if (postgres == null) {
                    trades.collection().drop();
                } else {
                    postgres.psql("TRUNCATE " + table);
                }
            }
            if (postgres != null) {
                postgres.psql("VACUUM");
                postgres.psql("CHECKPOINT");
            }
            bench.settle(runtime);
        }

        private CpuTimes cpu() throws IOException {
            Map<String, Double> seconds = new LinkedHashMap<>(runtime.cpu().seconds());
            if (postgres != null) {
                seconds.put("postgres", postgres.cpuSeconds());
            }
            return new CpuTimes(seconds);
        }

        private void say(double seconds, String item, CpuTimes start, int count) throws IOException {
            bench.say("  %.1f s; %s took %s", seconds, item, cpu().since(start).each(count));
        }

        private void check(TradeFile file) throws IOException, InterruptedException {
            if (postgres == null) {
                trades.check(file);
            } else {
                TradePipeline.check(postgres, table, file);
            }
            stored = file;
        }
    }
}
