package dev.sluice.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.store.ObjectStore;
import io.minio.PutObjectArgs;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

@Command(
        name = "failure-flow",
        description = "Load 100,000 rows of which 10,000 are bad, then preview a repair and replay them.")
final class FailureFlowCase extends Case {
    private static final int ROWS_PER_BAD = 10;
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Selection ALL = Selection.of(Prices.REF.toString());
    private static final String REPAIR = """
            [{"transformation_fn": "replace_value", "transformation_params": {"key": "close", "from": "n/a", "to": 0}}]""";

    @FunctionalInterface
    private interface Work {
        /** Gives how many records it dealt with. */
        long run() throws MinioException, InterruptedException;
    }

    @Override
    void run(Trial trial) throws IOException, InterruptedException, MinioException {
        JsonNode repair = Json.read(REPAIR, JsonNode.class);
        int bad = trial.size(10_000, 20);
        Rig rig = trial.rig();
        rig.apply(Prices.BUNDLE);
        try (var store = new ObjectStore(rig.credentials().s3())) {
            trial.report(time("Failures loaded, logged and indexed", bad, () -> load(rig.api(), store, bad)));
            trial.report(time("Failures previewed with a repair", bad, () -> preview(rig.api(), repair)));
            trial.report(time("Failures replayed", bad, () -> replay(rig.api(), repair)));
        }
    }

    private static Result time(String name, int bad, Work work) throws MinioException, InterruptedException {
        long began = System.nanoTime();
        expect(name, bad, work.run());
        return Result.alone(name, bad / Rounds.secondsSince(began), "/s", Result.Goal.NONE);
    }

    private static long load(AdminApi api, ObjectStore store, int bad) throws MinioException, InterruptedException {
        byte[] csv = IntStream.range(0, bad * ROWS_PER_BAD)
                .mapToObj(n -> "S" + n + "," + (n % ROWS_PER_BAD == 0 ? "n/a" : "10.5") + ",100,2026-03-15\n")
                .collect(Collectors.joining("", "symbol,close,volume,day\n", ""))
                .getBytes(StandardCharsets.UTF_8);
        store.client()
                .putObject(PutObjectArgs.builder()
                        .bucket(store.rawBucket())
                        .object("prices.1.pipeline.csv")
                        .data(csv, csv.length)
                        .build());
        while (true) {
            for (RunApi.Receipt receipt :
                    api.call(RunApi.LIST, RunApi.Query.of(Prices.REF)).runs()) {
                if (!receipt.status().isActive()) {
                    return receipt.failed();
                }
            }
            Thread.sleep(POLL);
        }
    }

    private static long preview(AdminApi api, JsonNode repair) {
        long passed = 0;
        String after = null;
        do {
            ReplayApi.Preview part =
                    api.call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(ALL, repair, null, after));
            passed += part.passed();
            after = part.progress().next();
        } while (after != null);
        return passed;
    }

    private static long replay(AdminApi api, JsonNode repair) throws InterruptedException {
        ReplayApi.Job job = api.call(ReplayApi.START, new ReplayApi.NewReplay(ALL, repair, null, null, null));
        while (job.status().isMoving()) {
            Thread.sleep(POLL);
            job = api.call(ReplayApi.JOB, new ReplayApi.OfJob(job.id()));
        }
        return job.delivered();
    }
}
