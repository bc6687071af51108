package dev.sluice.runtime.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.model.name.PipelineRef;
import io.minio.PutObjectArgs;
import io.minio.errors.MinioException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.Document;

/** A project of its own with one pipeline that takes files, and ways to drop them and to see what came of it. */
public final class FileProject {
    public static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** Rows of {@code n,close} go to the collection {@code rows}; one whose close is no number fails. */
    public static final String TYPED = """
            "schema": {"fields": [{"name": "n", "type": "int", "required": true}, {"name": "close", "type": "decimal"}]}""";

    /** Takes what {@link #TYPED} refuses. */
    public static final String LENIENT = """
            "schema": {"fields": [{"name": "n", "type": "int", "required": true}]}""";

    /** {@link #TYPED}, for a test whose point is that the same bytes come in several ways. */
    public static final String LOADS_DUPLICATES = TYPED + ", \"file\": {\"duplicates\": \"load\"}";

    private final TestRuntime runtime;
    private final PipelineRef pipeline;
    private String connectors = "{}";
    private String target = "{\"connector\": \"local-mongodb\", \"collection\": \"rows\", \"includeMetadata\": true}";

    public FileProject(TestRuntime runtime) {
        this(
                runtime,
                TestRuntime.newProject()
                        .pipeline("p" + UUID.randomUUID().toString().substring(0, 8)));
    }

    public FileProject(TestRuntime runtime, PipelineRef pipeline) {
        this.runtime = runtime;
        this.pipeline = pipeline;
    }

    /** A project on the shared runtime whose pipeline is {@link #TYPED}. */
    public static FileProject typed() {
        return new FileProject(SharedRuntime.get()).define(TYPED);
    }

    /** Rows numbered from {@code first} to {@code last}, of which those that {@code bad} picks have no number for close. */
    public static String csv(int first, int last, IntPredicate bad) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(n -> n + "," + (bad.test(n) ? "n/a" : n + ".5") + "\n")
                .collect(Collectors.joining("", "n,close\n", ""));
    }

    public static String csv(int first, int last) {
        return csv(first, last, _ -> false);
    }

    /** Takes effect with the next {@link #define}. */
    public FileProject deliverTo(HttpSink sink) {
        return deliverTo(
                "{\"sink\": {\"type\": \"http\", \"url\": \"" + sink.url() + "\"}}", "{\"connector\": \"sink\"}");
    }

    /** The project's connectors and the one target, as JSON. Takes effect with the next {@link #define}. */
    public FileProject deliverTo(String connectors, String target) {
        this.connectors = connectors;
        this.target = target;
        return this;
    }

    /** Creates the pipeline, or makes a new version, with these members besides its one node and target. */
    public FileProject define(String members) {
        runtime.apply(pipeline.project(), """
                {"connectors": %s, "pipelines": [{"pipelineCode": "%s", %s, "startNodeId": "store",
                  "nodes": {"store": {"type": "end", "target_id": "out"}}, "targets": {"out": %s}}]}
                """.formatted(connectors, pipeline.code(), members, target));
        return this;
    }

    public TestRuntime runtime() {
        return runtime;
    }

    public PipelineRef pipeline() {
        return pipeline;
    }

    public String code() {
        return pipeline.code();
    }

    /** The project's folder, with its slash. */
    public String folder() {
        return pipeline.project() + "/";
    }

    public String bucket() {
        return runtime.credentials().s3().rawBucket();
    }

    /** A conventional key in the project's folder. */
    public String key(String middle, String ending) {
        return folder() + code() + "." + middle + ".pipeline." + ending;
    }

    /** With the MinIO SDK alone. Gives the version's id. */
    public String put(String key, String content) {
        return put(key, content.getBytes(UTF_8));
    }

    public String put(String key, byte[] content) {
        try {
            return runtime.minio()
                    .putObject(PutObjectArgs.builder()
                            .bucket(bucket())
                            .object(key)
                            .data(content, content.length)
                            .build())
                    .versionId();
        } catch (MinioException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Puts a CSV under a conventional name, and waits until its run ends or is held. */
    public Receipt load(String csv) {
        String key = key(UUID.randomUUID().toString().substring(0, 8), "csv");
        put(key, csv);
        return settled(key);
    }

    /** The pipeline's, newest first. */
    public List<Receipt> receipts() {
        return runtime.api().call(RunApi.LIST, RunApi.Query.of(pipeline)).runs();
    }

    /** The newest receipt of that file, whatever its pipeline, once it is as wanted. */
    public Receipt when(String file, Predicate<Receipt> wanted) {
        var query = new RunApi.Query(null, null, null, null, file, null, null);
        return await().atMost(TIMEOUT)
                .pollInterval(Duration.ofMillis(50))
                .until(
                        () -> runtime.api().call(RunApi.LIST, query).runs().stream()
                                .filter(run -> run.file().equals(file))
                                .findFirst(),
                        newest -> newest.filter(wanted).isPresent())
                .orElseThrow();
    }

    /** The newest receipt of that file, once its run has ended or is held. */
    public Receipt settled(String file) {
        return when(file, receipt -> !receipt.status().isActive());
    }

    public MongoCollection<Document> rows() {
        return runtime.data(pipeline.project()).getCollection("rows");
    }

    /** The numbers of the stored rows, lowest first. The ids of different files have no order. */
    public List<Integer> numbers() {
        return rows().find()
                .sort(new Document("n", 1))
                .map(row -> row.get("n", Number.class).intValue())
                .into(new ArrayList<>());
    }

    public List<JsonNode> failures(String status) {
        return runtime.cli("failures", "list", "--pipeline", pipeline.toString(), "--status", status, "--json")
                .jsonLines();
    }

    /** The status and the four counts, to compare at a glance. */
    public static String summary(Receipt receipt) {
        return receipt.status().code() + " " + receipt.read() + "=" + receipt.delivered() + "+" + receipt.filtered()
                + "+" + receipt.failed();
    }
}
