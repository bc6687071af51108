package dev.sluice.runtime.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.source.events.EventProject;
import dev.sluice.runtime.testkit.EventClient.Reply;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The routes of Data Nadhi's present SDK. The pipelines {@code a} and {@code b} store into collections of their names. */
class SdkRoutesTest {
    private static final int DEFAULT_MAX_BACKLOG = 1_000_000;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final MongoDatabase sluice = runtime.mongo().getDatabase("sluice");
    private final MongoCollection<Document> inbox = sluice.getCollection("inbox");
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String key;

    @BeforeEach
    void create() {
        addPipeline("a", "[]", "");
        addPipeline("b", "[]", "");
        key = runtime.createKey(project);
    }

    @AfterEach
    void close() {
        http.close();
    }

    @Test
    void aRepeatedEventOfTheSdkReachesEachPipelineOnceAndEqualEventsOfOthersAllDo() throws Exception {
        var health = HttpRequest.newBuilder(runtime.url().resolve("/")).build();
        assertThat(http.send(health, HttpResponse.BodyHandlers.discarding()).statusCode())
                .isEqualTo(200);
        String first = event("a b A", sdkRecord(1));
        JsonNode ids = log(first).body().path("messageIds");
        assertThat(ids.fieldNames()).toIterable().containsExactly("a", "b");
        assertThat(upload(event("a", sdkRecord(2)), first).status()).isEqualTo(200);
        assertThat(numbers("a")).containsExactly(1, 2);

        assertThat(upload(first, event("b", sdkRecord(3)), event("a", sdkRecord(2)))
                        .status())
                .isEqualTo(200);
        assertThat(post("/log", first.getBytes(UTF_8), "DATANADHI-API-KEY", key)
                        .body()
                        .path("messageIds"))
                .isEqualTo(ids);
        String plain = event("a", "{\"n\": 4}");
        String onWindows = event("b", sdkRecord(5).replace("/srv/", "C:/"));
        for (int time = 0; time < 2; time++) {
            assertThat(upload(plain, onWindows).status()).isEqualTo(200);
            assertThat(keyedUpload(event("a b", "{\"n\": 6}")).status()).isEqualTo(200);
        }
        assertThat(keyedUpload(event("a b", "{\"n\": 7}")).refusal()).isEqualTo("422 IDEMPOTENCY_MISMATCH");
        assertThat(upload(event("b", sdkRecord(8)), event("b", sdkRecord(8))).status())
                .isEqualTo(200);

        assertThat(numbers("a")).containsExactly(1, 2, 4, 4, 6);
        assertThat(numbers("b")).containsExactly(1, 3, 5, 5, 6, 8, 8);
    }

    @Test
    void aTargetWithKeysKeepsTheLastLineOfAnUpload() throws Exception {
        addPipeline("keyed", "[]", ", keyFields: [message]");

        upload(IntStream.rangeClosed(1, 100)
                .mapToObj(n -> event("keyed", sdkRecord(n)))
                .toArray(String[]::new));

        assertThat(numbers("keyed")).containsExactly(100);
    }

    @Test
    void anEventThatOnePipelineCannotTakeIsStoredForNone() throws Exception {
        String both = event("a b", "{\"n\": 1}");
        assertThat(log(event("a nowhere", "{}")).refusal()).isEqualTo("404 NOT_FOUND");
        setState("b", false, null);
        assertThat(log(both).refusal()).isEqualTo("400 VALIDATION_ERROR");
        setState("b", true, null);

        // MongoDB refuses the events of one pipeline, so in one of the two rounds the write breaks off halfway.
        for (String code : List.of("a", "b")) {
            validateInbox(Filters.ne("pipelineId", id(code)));
            try {
                assertThat(log(both).refusal()).isEqualTo("503 SERVICE_ERROR");
                assertThat(upload(both).refusal()).isEqualTo("503 SERVICE_ERROR");
            } finally {
                validateInbox(Filters.empty());
            }
        }

        assertThat(log(event("a b", "{\"n\": 2}")).status()).isEqualTo(200);
        assertThat(numbers("a")).containsExactly(2);
        assertThat(numbers("b")).containsExactly(2);
    }

    @Test
    void aFullBacklogIsA503AndNoPipelineGetsTheEvent() throws Exception {
        setState("b", null, true);
        String probe = event("b", sdkRecord(1));
        assertThat(log(probe).status()).isEqualTo(200);
        Bson chunk =
                Filters.eq(inbox.find(Filters.eq("pipelineId", id("b"))).first().get("_id"));
        // Stands for a million waiting events, which the runtime finds when it next counts the inbox.
        inbox.updateOne(chunk, Updates.set("count", DEFAULT_MAX_BACKLOG));
        try {
            await().atMost(EventProject.SOON).until(() -> log(probe).status() != 200);
            String both = event("a b", "{\"n\": 2}");
            for (Reply reply : List.of(log(both), upload(event("a", "{\"n\": 3}"), both))) {
                assertThat(reply.refusal()).isEqualTo("503 SERVICE_ERROR");
                assertThat(reply.body().path("error").asText()).contains("Too many events wait");
                assertThat(reply.retryAfter()).isPresent();
            }
            assertThat(log(event("a", "{\"n\": 4}")).status()).isEqualTo(200);
        } finally {
            inbox.updateOne(chunk, Updates.set("count", 1));
            setState("b", null, false);
        }
        assertThat(numbers("a")).containsExactly(4);
        assertThat(numbers("b")).containsExactly(1);
    }

    @Test
    void aBadLineCostsNoOtherAndBecomesAFailure() throws Exception {
        addPipeline("off", "[]", "");
        setState("off", false, null);
        String notANumber = sdkRecord(2).replace("\"n\": 2", "\"n\": NaN");
        String cut = "{\"pipelines\": [\"b\"], \"log_data\": {\"n\": ";
        String noObject = "{\"log_data\": 7, \"pipelines\": [\"b\"]}";
        String unknown = event("nowhere", "{\"n\": 3}");
        String large = "{\"text\": \"" + "x".repeat(2_200_000) + "\"}";

        Reply reply = upload(
                event("a", "{\"n\": 1}") + "\r",
                "not json",
                "",
                event("a b", notANumber),
                cut,
                unknown,
                event("b nowhere", "{\"n\": 4}"),
                event("b off", "{\"n\": 5}"),
                noObject,
                event("off", large),
                event("a b", "{\"n\": 6}"));
        awaitProcessed("a");
        awaitProcessed("b");
        assertThat(upload(event("a b", notANumber)).status()).isEqualTo(200);

        assertThat(reply.body().toString()).contains("\"accepted\":2,\"failed\":8");
        assertThat(numbers("a")).containsExactly(1, 6);
        assertThat(numbers("b")).containsExactly(6);
        assertThat(failedInputs("a")).containsExactlyInAnyOrder("not json", notANumber, unknown);
        assertThat(failedInputs("b")).containsExactlyInAnyOrder(notANumber, cut, "{\"n\":4}", "{\"n\":5}", noObject);
        assertThat(failedInputs("off"))
                .containsExactlyInAnyOrder("{\"n\":5}", large.substring(0, 2 << 20), large.substring(2 << 20));

        runtime.cli("failures", "replay", "--pipeline", project + "/b", "--all", "--wait");
        assertThat(numbers("b")).containsExactly(4, 5, 6);
        String failure = failures("a").stream()
                .filter(log -> log.path("originalInput").asText().equals(notANumber))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asText();
        var edit = new ReplayApi.Edit(null, notANumber.replace("NaN", "2"));
        runtime.api()
                .call(
                        ReplayApi.START,
                        new ReplayApi.NewReplay(
                                Selection.of(project + "/a").withIds(List.of(failure)), null, edit, null, null));
        await().atMost(EventProject.SOON)
                .untilAsserted(() -> assertThat(numbers("a")).containsExactly(1, 2, 6));
    }

    @Test
    void aLineForNoKnownPipelineIsHiddenIfTheProjectHasSensitiveFields() throws Exception {
        addPipeline("cards", "[{name: card, type: string, sensitive: true}]", "");

        upload(event("a", "{\"n\": 1}"), event("crads", "{\"card\": \"4111\"}"));

        assertThat(failedInputs("a")).isEmpty();
        assertThat(failedInputs("cards")).containsExactly("[sensitive value hidden]");
    }

    @Test
    void aRequestThatIsMalformedOrPastALimitIsRefusedWhole() throws Exception {
        String good = event("a", "{\"n\": 1}");
        String large = event("a", "{\"text\": \"" + "x".repeat(1_000_000) + "\"}");
        String wide = event("a", "{\"list\": [{}" + ",{}".repeat(300_000) + "]}");
        byte[] packed = gzip(good, good);
        assertThat(List.of(
                        post("/log", good.getBytes(UTF_8), "DATANADHI_API_KEY", "wrong"),
                        post("/upload", packed, "Other", key)))
                .extracting(Reply::refusal)
                .containsOnly("401 UNAUTHORIZED");
        assertThat(List.of(
                        log("{\"pipelines\": [], \"log_data\": {}}"),
                        log("{\"pipelines\": [\"a\"]}"),
                        log(event("a", "{\"a\":".repeat(70) + "1" + "}".repeat(70))),
                        post("/upload", good.getBytes(UTF_8), "DATANADHI_API_KEY", key),
                        post("/upload", Arrays.copyOf(packed, packed.length - 4), "DATANADHI_API_KEY", key),
                        post("/upload", Arrays.copyOf(packed, packed.length + 4), "DATANADHI_API_KEY", key),
                        upload("not json", event("nowhere", "{}"))))
                .extracting(Reply::refusal)
                .containsOnly("400 VALIDATION_ERROR");
        assertThat(List.of(
                        log(large + " ".repeat(50_000)),
                        upload(Collections.nCopies(17, large).toArray(String[]::new)),
                        upload(wide, wide, wide, wide),
                        upload(good, "[]\n".repeat(10_001))))
                .extracting(Reply::refusal)
                .containsOnly("413 TOO_LARGE");

        assertThat(numbers("a")).isEmpty();
    }

    /** As the SDK makes it. */
    private static String sdkRecord(int n) {
        return """
                {"message": "paid", "trace_id": "t-1", "timestamp": "2025-11-03T10:15:30.%06d+00:00Z", \
                "log_record": {"filename": "/srv/shop.py", "level": "INFO"}, "n": %d}""".formatted(n, n);
    }

    private static String event(String codes, String record) {
        return "{\"pipelines\": %s, \"log_data\": %s}".formatted(Json.text(codes.split(" ", -1)), record);
    }

    private static byte[] gzip(String... lines) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    private Reply log(String body) throws Exception {
        return post("/log", body.getBytes(UTF_8), "DATANADHI_API_KEY", key);
    }

    private Reply upload(String... lines) throws Exception {
        return post("/upload", gzip(lines), "DATANADHI_API_KEY", key, "Content-Type", "application/octet-stream");
    }

    private Reply keyedUpload(String line) throws Exception {
        return post("/upload", gzip(line), "DATANADHI_API_KEY", key, "Idempotency-Key", "one");
    }

    private Reply post(String path, byte[] body, String... headers) throws Exception {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(runtime.url().resolve(path))
                        .headers(headers)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return new Reply(
                response.statusCode(),
                Json.parse(response.body()),
                response.headers().firstValue("Retry-After"));
    }

    private void addPipeline(String code, String fields, String targetSettings) {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: %s
                    %s
                    startNodeId: store
                    nodes: {store: {type: end, target_id: rows}}
                    targets: {rows: {connector: local-mongodb, collection: %s%s}}
                """.formatted(
                        code, fields.equals("[]") ? "" : "schema: {fields: " + fields + "}", code, targetSettings));
    }

    private void setState(String code, Boolean active, Boolean paused) {
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(project.pipeline(code), active, paused));
    }

    private String id(String code) {
        return runtime.api()
                .call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(project.pipeline(code)))
                .summary()
                .pipelineId();
    }

    private void validateInbox(Bson validator) {
        sluice.runCommand(new Document("collMod", "inbox").append("validator", validator.toBsonDocument()));
    }

    /** An event leaves the inbox only when it is delivered or its failure is logged. */
    private void awaitProcessed(String code) {
        Bson waiting = Filters.eq("pipelineId", id(code));
        await().atMost(EventProject.SOON).until(() -> inbox.countDocuments(waiting) == 0);
    }

    private List<Integer> numbers(String code) {
        awaitProcessed(code);
        return runtime.data(project).getCollection(code).find().into(new ArrayList<>()).stream()
                .map(row -> row.get("n", Number.class).intValue())
                .sorted()
                .toList();
    }

    private List<JsonNode> failures(String code) {
        awaitProcessed(code);
        return runtime.cli("failures", "export", "--pipeline", project + "/" + code)
                .jsonLines();
    }

    private List<String> failedInputs(String code) {
        return failures(code).stream()
                .map(log -> log.path("originalInput"))
                .map(input -> input.isTextual() ? input.textValue() : input.toString())
                .toList();
    }
}
