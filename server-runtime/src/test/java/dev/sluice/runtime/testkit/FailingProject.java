package dev.sluice.runtime.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.PutObjectArgs;
import io.minio.Result;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;

/** A fresh project whose pipeline {@code prices} wants a decimal {@code close}, and sends to a collection and a sink. */
public final class FailingProject implements AutoCloseable {
    public static final Duration SOON = Duration.ofMinutes(2);
    public static final String ZERO_FOR_NA = """
            [{"transformation_fn": "replace_value", "transformation_params": {"key": "close", "from": "n/a", "to": 0}}]""";

    public final ProjectRef project = TestRuntime.newProject();
    public final PipelineRef pipeline = project.pipeline("prices");
    public final HttpSink sink = new HttpSink();
    public final Selection all = Selection.of(pipeline.toString());
    public final Selection open = all.withStatuses(FailureStatus.OPEN);
    public final EventClient sender;
    private final TestRuntime runtime;

    public FailingProject(TestRuntime runtime) {
        this.runtime = runtime;
        define(
                "schema: {fields: [{name: symbol, type: string, required: true}, {name: close, type: decimal, min: 0}]}");
        sender = new EventClient(runtime, runtime.createKey(project));
    }

    public static JsonNode json(String text) {
        return Json.read(text, JsonNode.class);
    }

    /** Records S0, S1 and so on, with this JSON as their {@code close}. */
    public static List<String> records(int count, String close) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{\"symbol\": \"S%d\", \"close\": %s}".formatted(i, close))
                .toList();
    }

    /** A new version, with these YAML lines in place of its schema. */
    public void define(String... lines) {
        runtime.apply(project, """
                connectors: {desk: {type: http, url: "%s"}}
                pipelines:
                  - pipelineCode: prices
                    %s
                    startNodeId: both
                    nodes:
                      both: {type: condition-branching, filters: {all: {next: [store, notify]}}}
                      store: {type: end, target_id: prices}
                      notify: {type: end, target_id: desk}
                    targets: {prices: {connector: local-mongodb, collection: prices, includeMetadata: true}, desk: {connector: desk}}
                """.formatted(sink.url(), String.join("\n    ", lines)));
    }

    /** Sends records that each fail once, waits until they are open, and gives their message ids. */
    public List<String> fail(List<String> records) {
        long before = counts().open();
        List<String> ids = send(records);
        awaitOpen(before + records.size());
        return ids;
    }

    public List<String> send(List<String> records, String... headers) {
        EventClient.Reply reply = sender.sendBatch("prices", records, headers);
        assertThat(reply.status()).as("%s", reply.body()).isEqualTo(200);
        return reply.body()
                .path("messageIds")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    public void awaitOpen(long count) {
        await().atMost(SOON).untilAsserted(() -> assertThat(counts().open()).isEqualTo(count));
    }

    public Counts counts() {
        return runtime.api().call(FailureApi.TREE).organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .flatMap(node -> node.pipelines().stream())
                .filter(node -> pipeline.equals(node.pipeline()))
                .findFirst()
                .orElseThrow()
                .counts();
    }

    /** Every page of it. */
    public List<Failure> list(Selection selection) {
        List<Failure> found = new ArrayList<>();
        String after = null;
        do {
            FailureApi.Page page = runtime.api()
                    .call(FailureApi.PAGE, new FailureApi.PageRequest(selection, after, FailureApi.MAX_PAGE));
            found.addAll(page.failures());
            after = page.progress().next();
        } while (after != null);
        return found;
    }

    public FailureApi.Detail detail(String id) {
        return runtime.api().call(FailureApi.DETAIL, new FailureApi.OfFailure(id, null));
    }

    public List<FailureApi.Cause> causes(Selection selection) {
        return runtime.api().call(FailureApi.CAUSES, selection).causes();
    }

    public Job start(Selection selection, String repair, Integer rate) {
        return runtime.api()
                .call(
                        ReplayApi.START,
                        new ReplayApi.NewReplay(selection, repair == null ? null : json(repair), null, rate, null));
    }

    public Job job(String id) {
        return runtime.api().call(ReplayApi.JOB, new ReplayApi.OfJob(id));
    }

    /** Waits until the job pauses or ends. */
    public Job atRest(Job job) {
        return await().atMost(SOON)
                .until(() -> job(job.id()), now -> !now.status().isActive());
    }

    public Job resume(Job job, Integer rate) {
        assertThat(atRest(job).status()).isEqualTo(JobStatus.PAUSED);
        return runtime.api().call(ReplayApi.RESUME, new ReplayApi.Resume(job.id(), rate));
    }

    /** Runs {@code sluice failures COMMAND --pipeline P ARGUMENTS}. */
    public Cli cli(String command, String... arguments) {
        return runtime.cli(
                Stream.concat(Stream.of("failures", command, "--pipeline", pipeline.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    public MongoCollection<Document> stored() {
        return runtime.data(project).getCollection("prices");
    }

    /** The delivery ids that the sink has taken, repeats included. */
    public List<String> deliveries() {
        return sink.received().stream()
                .map(envelope -> envelope.path("id").asText())
                .toList();
    }

    /** The pipeline's folder in the failure bucket, with no slash at the end. */
    public String folder() {
        for (CatalogApi.Organisation organisation :
                runtime.api().call(CatalogApi.CATALOG).organisations()) {
            if (organisation.code().equals(project.organisation())) {
                CatalogApi.Project only = organisation.projects().getFirst();
                return organisation.organisationId() + "/" + only.projectId() + "/"
                        + only.pipelines().getFirst().pipelineId();
            }
        }
        throw new AssertionError(project + " is not in the catalog");
    }

    /** The pipeline's logs, by key. */
    public Map<String, String> logs() throws MinioException, IOException {
        Map<String, String> logs = new TreeMap<>();
        for (Result<Item> item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(bucket())
                        .prefix(folder() + "/")
                        .recursive(true)
                        .build())) {
            String key = item.get().objectName();
            try (InputStream in = runtime.minio()
                    .getObject(
                            GetObjectArgs.builder().bucket(bucket()).object(key).build())) {
                logs.put(key, new String(in.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        return logs;
    }

    public void putLog(String key, String text) throws MinioException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(bucket())
                        .object(key)
                        .data(bytes, bytes.length)
                        .build());
    }

    public String bucket() {
        return runtime.credentials().s3().failureBucket();
    }

    @Override
    public void close() {
        sender.close();
        sink.close();
    }
}
