package dev.sluice.benchmarks.files;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.PostgresServer;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.Duplicates;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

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
    public record Load(String runId, double seconds, boolean undoable, TargetCounts counts) {}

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
        return intoMongo(runtime, project, false);
    }

    static TradePipeline intoMongo(BenchRuntime runtime, String project, boolean keyed) {
        return new TradePipeline(
                runtime,
                project,
                "",
                "{\"connector\": \"local-mongodb\", \"collection\": \"trades\"" + keys(keyed) + "}");
    }

    static TradePipeline intoPostgres(
            BenchRuntime runtime, String project, PostgresServer server, String table, boolean keyed) {
        return new TradePipeline(
                runtime,
                project,
                "\"warehouse\": {\"type\": \"postgres\", \"url\": \"" + server.url() + "\"}",
                "{\"connector\": \"warehouse\", \"table\": \"" + table + "\"" + keys(keyed) + "}");
    }

    private static String keys(boolean keyed) {
        return keyed ? ", \"keyFields\": [\"id\"]" : "";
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
        return new Load(
                runId,
                secondsBetween(began, receipt.endedAt()),
                receipt.undoable(),
                Objects.requireNonNull(receipt.targets().get("trades")));
    }

    /** Returns the seconds from the request to the undo's end. */
    double undo(Load load) throws InterruptedException {
        var run = new RunApi.OfRun(load.runId());
        Instant began = Instant.now();
        UndoApi.Undo undo = runtime.api().call(UndoApi.START, run);
        while (undo.status() == UndoApi.Status.RUNNING && Instant.now().isBefore(began.plus(TIMEOUT))) {
            Thread.sleep(POLL);
            undo = runtime.api().call(UndoApi.GET, run);
        }
        String which = " by an undo that is " + undo.status().code();
        Case.expect("Rows removed" + which, load.counts().inserted(), undo.removed());
        Case.expect("Rows restored" + which, load.counts().replaced(), undo.restored());
        return secondsBetween(began, undo.endedAt());
    }

    /** The runtime's own end time is used, so polling can be rare and does not slow the work. */
    private static double secondsBetween(Instant began, @Nullable Instant ended) {
        return Duration.between(began, Objects.requireNonNull(ended)).toNanos() / 1e9;
    }

    public void checkAndDrop(TradeFile file) {
        check(file);
        collection().drop();
    }

    /** Checks that the collection holds the file's good rows, with typed numbers, and nothing else. */
    void check(TradeFile file) {
        Document found = collection()
                .aggregate(List.of(Aggregates.group(
                        null,
                        Accumulators.sum("rows", 1),
                        Accumulators.sum("ids", "$id"),
                        Accumulators.sum("volumes", "$volume"))))
                .first();
        ToLongFunction<String> sum =
                name -> found == null ? 0 : found.get(name, Number.class).longValue();
        file.expectStored(sum.applyAsLong("rows"), sum.applyAsLong("ids"), sum.applyAsLong("volumes"));
    }

    /** The same check of a table. */
    static void check(PostgresServer postgres, String table, TradeFile file) throws IOException, InterruptedException {
        String[] found = postgres.psql("SELECT count(*), coalesce(sum(id), 0), coalesce(sum(volume), 0) FROM " + table)
                .split("\\|", -1);
        file.expectStored(Long.parseLong(found[0]), Long.parseLong(found[1]), Long.parseLong(found[2]));
    }
}
