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
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

@Command(
        name = "failure-flow",
        description = "Load 100,000 rows of which 10,000 are bad, then preview a repair and replay them.")
final class FailureFlowCase implements Callable<Integer> {
    private static final int ROWS = 100_000;
    private static final int BAD = 10_000;
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Selection ALL = Selection.of(Rig.PRICES.toString());
    private static final String REPAIR = """
            [{"transformation_fn": "replace_value", "transformation_params": {"key": "close", "from": "n/a", "to": 0}}]""";

    @FunctionalInterface
    private interface Work {
        /** Gives how many records it dealt with. */
        long run() throws MinioException, InterruptedException;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, MinioException {
        JsonNode repair = Json.read(REPAIR, JsonNode.class);
        try (var rig = new Rig();
                var store = new ObjectStore(rig.credentials().s3())) {
            System.out.printf(
                    Locale.ROOT, "%,d bad rows among %,d, one run in a new runtime (%s)%n", BAD, ROWS, Rig.machine());
            time("Load, log and index", () -> load(rig.api(), store));
            time("Preview the repair", () -> preview(rig.api(), repair));
            time("Replay", () -> replay(rig.api(), repair));
            return 0;
        }
    }

    private static void time(String name, Work work) throws MinioException, InterruptedException {
        long began = System.nanoTime();
        long records = work.run();
        double seconds = (System.nanoTime() - began) / 1e9;
        if (records != BAD) {
            throw new IllegalStateException(name + " dealt with " + records + " records and not " + BAD + ".");
        }
        System.out.printf(Locale.ROOT, "%-28s %6.1f s %,8.0f failures/s%n", name, seconds, records / seconds);
    }

    private static long load(AdminApi api, ObjectStore store) throws MinioException, InterruptedException {
        byte[] csv = IntStream.range(0, ROWS)
                .mapToObj(n -> "S" + n + "," + (n % (ROWS / BAD) == 0 ? "n/a" : "10.5") + ",100,2026-03-15\n")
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
                    api.call(RunApi.LIST, RunApi.Query.of(Rig.PRICES)).runs()) {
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
