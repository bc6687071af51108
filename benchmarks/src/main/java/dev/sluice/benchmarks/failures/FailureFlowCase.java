package dev.sluice.benchmarks.failures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.benchmarks.files.TradeFile;
import dev.sluice.benchmarks.files.TradePipeline;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.CpuTimes;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import io.minio.MakeBucketArgs;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "failure-flow",
        description = "Load 100,000 rows of which 10,000 are bad, against parallel puts of the same logs."
                + " Then preview a repair and replay them.")
public final class FailureFlowCase extends Case {
    static final String PROJECT = "failures";

    private static final JsonNode REPAIR = Json.read("""
            [{"transformation_fn": "replace_value", "transformation_params": {"key": "close", "from": "n/a", "to": 0}},
             {"transformation_fn": "replace_value", "transformation_params": {"key": "volume", "from": "many", "to": 0}}]""", JsonNode.class);

    @Option(names = "--failures", paramLabel = "N", description = "How many rows are bad; 10,000 by default.")
    int failures = 10_000;

    private int puts;

    @Override
    public void run(BenchRun bench) throws Exception {
        BenchRuntime runtime = bench.runtime();
        TradePipeline trades = TradePipeline.intoMongo(runtime, PROJECT);
        TradeFile file = TradeFile.withBad(runtime, bench.size(failures, 20));
        Selection first = ofRun(trades, trades.load(file));
        trades.checkAndDrop(file);
        var bucket = runtime.bucket(runtime.store().failureBucket());
        String folder = folder(runtime.api(), first);
        List<String> keys = bucket.keys(folder);
        expect("Logs in the bucket", file.bad(), keys.size());
        Map<String, byte[]> logs = bucket.get(keys);
        Rounds rounds = bench.rounds(2, 3);
        bench.report(Result.against(
                String.format(Locale.ROOT, "%,d bad rows among %,d, logged and indexed", file.bad(), file.rows()),
                "Parallel puts",
                rounds.compare(() -> log(bench, runtime, trades, file), () -> put(bench, runtime, logs)),
                "/s",
                Result.Goal.atLeast(1.2)));
        expect(
                "Logs in the bucket",
                file.bad() * (1 + rounds.warmUp() + rounds.measured()),
                bucket.keys(folder).size());
        bench.report(time("Failures previewed with a repair", file, () -> preview(runtime.api(), first)));
        bench.report(time("Failures replayed", file, () -> replay(runtime.api(), first)));
        expect("Replayed rows at the target", file.bad(), trades.collection().countDocuments());
        trades.collection().drop();
    }

    private static Selection ofRun(TradePipeline trades, TradePipeline.Load load) {
        return Selection.of(trades.ref().toString()).withRunId(load.runId());
    }

    /** The pipeline's part of the bucket: a log's key up to the message. */
    private static String folder(AdminApi api, Selection selection) {
        return api.call(FailureApi.PAGE, new FailureApi.PageRequest(selection, null, 1))
                .failures()
                .getFirst()
                .objectKey()
                .replaceFirst("[^/]+/[^/]+$", "");
    }

    /** The time is that of the whole run, with its good rows. */
    private static double log(BenchRun bench, BenchRuntime runtime, TradePipeline trades, TradeFile file)
            throws InterruptedException {
        CpuTimes before = runtime.cpu();
        TradePipeline.Load load = trades.load(file);
        bench.say(
                "  %.1f s; a failure took %s",
                load.seconds(), runtime.cpu().since(before).each(file.bad()));
        trades.checkAndDrop(file);
        expect(
                "Failures in the index",
                file.bad(),
                runtime.api().call(FailureApi.CAUSES, ofRun(trades, load)).total());
        return file.bad() / load.seconds();
    }

    /** The same keys and bytes, in a new bucket. */
    private double put(BenchRun bench, BenchRuntime runtime, Map<String, byte[]> logs) throws Exception {
        var bucket = runtime.bucket("plain-puts-" + ++puts);
        bucket.client()
                .makeBucket(MakeBucketArgs.builder().bucket(bucket.name()).build());
        double seconds =
                bench.profile(runtime, "a plain put", logs.size(), () -> Rounds.seconds(() -> bucket.put(logs)));
        expect("The peer's objects", logs.size(), bucket.keys("").size());
        return logs.size() / seconds;
    }

    private static Result time(String name, TradeFile file, Rounds.Side records) throws Exception {
        long began = System.nanoTime();
        expect(name, file.bad(), (long) records.measure());
        return Result.alone(name, file.bad() / Rounds.secondsSince(began), "/s", Result.Goal.NONE);
    }

    private static double preview(AdminApi api, Selection selection) {
        long passed = 0;
        String after = null;
        do {
            ReplayApi.Preview part =
                    api.call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(selection, REPAIR, null, after));
            passed += part.passed();
            after = part.progress().next();
        } while (after != null);
        return (double) passed;
    }

    private static double replay(AdminApi api, Selection selection) throws InterruptedException {
        ReplayApi.Job job = api.call(ReplayApi.START, new ReplayApi.NewReplay(selection, REPAIR, null, null, null));
        while (job.status().isActive()) {
            Thread.sleep(TradePipeline.POLL);
            job = api.call(ReplayApi.JOB, new ReplayApi.OfJob(job.id()));
        }
        return (double) job.delivered();
    }
}
