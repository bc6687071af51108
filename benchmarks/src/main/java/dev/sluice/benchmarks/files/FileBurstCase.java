package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "file-burst", description = "How long one file waits just after another pipeline got 2,000.")
public final class FileBurstCase extends Case {
    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        int count = bench.size(2000, 10);
        TradePipeline busy = TradePipeline.intoMongo(runtime, "burst");
        TradePipeline quiet = TradePipeline.intoMongo(runtime, "beside-burst");
        var raw = runtime.bucket(runtime.store().rawBucket());
        int warmUpCount = bench.size(300, 2);
        TradePipeline warmUp = TradePipeline.intoMongo(runtime, "before-burst");
        raw.put(SmallFilesCase.files(warmUp, warmUpCount));
        SmallFilesCase.awaitLoaded(runtime, warmUp, warmUpCount);
        SmallFilesCase.checkAndDrop(runtime, warmUp, warmUpCount);

        raw.put(SmallFilesCase.files(busy, count));
        long began = System.nanoTime();
        raw.put(SmallFilesCase.files(quiet, 1));
        SmallFilesCase.awaitLoaded(runtime, quiet, 1);
        double seconds = Rounds.secondsSince(began);
        SmallFilesCase.awaitLoaded(runtime, busy, count);
        SmallFilesCase.checkAndDrop(runtime, quiet, 1);
        SmallFilesCase.checkAndDrop(runtime, busy, count);
        String name = String.format(Locale.ROOT, "One file behind another pipeline's %,d", count);
        bench.report(Result.alone(name, seconds, "s", Result.Goal.under(3, "s")));
    }
}
