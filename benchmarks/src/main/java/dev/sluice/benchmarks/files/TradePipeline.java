package dev.sluice.benchmarks.files;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.PostgresServer;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.Duplicates;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.bson.Document;

/** A pipeline that types the eight columns of a {@link TradeFile} and stores the rows. */
public final class TradePipeline {
    static final String ORGANISATION = "files";
    public static final Duration POLL = Duration.ofMillis(200);
    static final Duration TIMEOUT = Duration.ofMinutes(30);

    /** The rounds of a case load the same file. */
    private static final FileOptions EVERY_ROUND =
            FileOptions.DETECT.with(CommonOptions.DUPLICATES, Duplicates.LOAD.code());

    private final BenchRuntime runtime;
    private final PipelineRef ref;

    /** {@code seconds} run from the end of the upload to the receipt. */
    public record Load(String runId, double seconds) {}

    private TradePipeline(BenchRuntime runtime, String project, String connectors, String target) {
        this.runtime = runtime;
        this.ref = new ProjectRef(ORGANISATION, project).pipeline("trades");
        runtime.apply("""
            {"organisation": "%s", "project": "%s", "connectors": {%s}, "pipelines": [{
              "pipelineCode": "trades",
              "schema": {"fields": [
                {"name": "id", "type": "int", "required": true},
                {"name": "symbol", "type": "string", "required": true},
                {"name": "day", "type": "date"},
                {"name": "open", "type": "decimal", "min": 0},
                {"name": "close", "type": "decimal", "min": 0},
                {"name": "volume", "type": "int"},
                {"name": "venue", "type": "string"},
                {"name": "settled", "type": "boolean"}]},
              "startNodeId": "store",
              "nodes": {"store": {"type": "end", "target_id": "trades"}},
              "targets": {"trades": %s}}]}""".formatted(ORGANISATION, project, connectors, target));
    }

    public static TradePipeline intoMongo(BenchRuntime runtime, String project) {
        return new TradePipeline(
                runtime, project, "", "{\"connector\": \"local-mongodb\", \"collection\": \"trades\"}");
    }

    static TradePipeline intoPostgres(BenchRuntime runtime, String project, PostgresServer server) {
        return new TradePipeline(
                runtime,
                project,
                "\"warehouse\": {\"type\": \"postgres\", \"url\": \"" + server.url() + "\"}",
                "{\"connector\": \"warehouse\", \"table\": \"trades\"}");
    }

    public PipelineRef ref() {
        return ref;
    }

    public MongoCollection<Document> collection() {
        return runtime.data(ref.project()).getCollection("trades");
    }

    /** Uploads the file as {@code sluice ingest} does, and checks its receipt. */
    public Load load(TradeFile file) throws InterruptedException {
        var uploader = new Uploader(runtime.api(), TIMEOUT);
        UploadPlan plan = uploader.plan(List.of(file.path()), new UploadPlan.Choices(ref, null, false, EVERY_ROUND));
        String runId = Objects.requireNonNull(
                uploader.send(plan.transfers().getFirst(), _ -> {}).runId());
        Instant began = Instant.now();
        Instant deadline = began.plus(TIMEOUT);
        RunApi.Receipt receipt;
        do {
            Thread.sleep(POLL);
            receipt = runtime.api().call(RunApi.GET, new RunApi.OfRun(runId));
        } while (receipt.status().isActive() && Instant.now().isBefore(deadline));

        String run = " of a run that is " + receipt.status().code();
        Case.expect("Delivered rows" + run, file.good(), receipt.delivered());
        Case.expect("Failed rows" + run, file.bad(), receipt.failed());
        // The receipt's own end time is used, so polling can be rare and does not slow the run.
        return new Load(
                runId,
                Duration.between(began, Objects.requireNonNull(receipt.endedAt()))
                                .toNanos()
                        / 1e9);
    }

    /** Checks that the collection holds the file's good rows, with typed ids, and nothing else. Then drops it. */
    public void checkAndDrop(TradeFile file) {
        Document found = Objects.requireNonNull(
                collection()
                        .aggregate(List.of(
                                Aggregates.group(null, Accumulators.sum("rows", 1), Accumulators.sum("ids", "$id"))))
                        .first(),
                "The collection is empty.");
        file.expectStored(
                found.get("rows", Number.class).longValue(),
                found.get("ids", Number.class).longValue());
        collection().drop();
    }
}
