package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Leaves a runtime with work in every state, a pipeline for each, and has any later runtime finish it. Every record
 * has a name of its own, such as {@code half-17}, and goes both to MongoDB and to an HTTP target.
 */
public record WorkInFlight(TestRuntime runtime, HttpSink sink, Path scratch) {
    static final ProjectRef PROJECT = new ProjectRef("acme", "markets");
    private static final String TARGET_SECRET = "Bearer the-desk-knows-this";
    private static final Duration LIMIT = Duration.ofMinutes(4);
    private static final List<String> ARCHIVED = List.of("done-3", "done-4");
    private static final Map<String, Integer> RECORDS =
            Map.of("done", 12, "claimed", 5, "waiting", 5, "held", 12, "half", 250, "paused", 14, "replaying", 14);
    private static final String REPAIR = """
        [{"transformation_fn": "replace_value", "transformation_params": {"key": "price", "from": "n/a", "to": "0"}}]""";

    /** What the sender and the HTTP target know at the kill. A stored format: the fixtures name that target "desk". */
    public record ExternalState(
            String apiKey,
            String repeatedMessageId,
            @JsonProperty("desk") HttpTargetLog httpTarget) {}

    /** Low limits hold a run, and cut a file into batches, after a few rows. */
    public static TestRuntime.Builder settings() {
        return TestRuntime.builder()
                .quickTakeover()
                .setting("files.holdAfterFirst", 5)
                .setting("files.maxFailures", 100);
    }

    /** The target refuses the work that is to stay in flight, until {@link #finish}. */
    public ExternalState begin() {
        sink.answer(request -> HttpSink.Answer.of(
                request.body().valueStream().map(HttpTargetLog::name).anyMatch(WorkInFlight::isStuck) ? 503 : 200));
        runtime.apply(PROJECT, """
            {"connectors": {"desk": {"type": "http", "url": "%s", "headers": {"Authorization": "%s"}}},
             "pipelines": %s}""".formatted(
                        sink.url(),
                        TARGET_SECRET,
                        RECORDS.keySet().stream()
                                .sorted()
                                .map(code -> pipeline(code, false))
                                .toList()));
        save(pipeline("waiting", true));
        String key = runtime.createKey(PROJECT);
        ingest("done", 10, n -> n <= 4 || n >= 9, "--wait");
        ingest("held", 12, n -> n <= 5, "--wait");
        ingest("paused", 14, n -> n > 2, "--wait");
        ingest("replaying", 14, n -> n > 2, "--wait");
        ingest("half", 250, n -> n == 2);
        String repeated;
        try (var sender = new EventClient(runtime, key)) {
            repeated = repeatEvent(sender);
            sender.send("done", event("done", 12)).messageId();
            for (String code : List.of("claimed", "waiting")) {
                var events = IntStream.rangeClosed(1, 5).mapToObj(n -> event(code, n));
                assertThat(sender.sendBatch(code, events.toList()).status()).isEqualTo(200);
            }
        }
        List.of("done-1", "done-2").forEach(name -> replay("done", "--search", "$.name = " + name, "--wait"));
        ARCHIVED.forEach(
                name -> cli("failures", "archive", "--pipeline", path("done"), "--search", "$.name = " + name));
        replay("paused", "--all", "--rate", "1", "--wait");
        until(() -> receipt("half").path("read").asInt() == 100
                && HttpTargetLog.of(sink).taken().containsAll(List.of("done-11", "done-12"))
                && HttpTargetLog.of(sink).offered().containsKey("claimed-1")
                && alertKinds().contains("run_held"));
        replay("replaying", "--all", "--rate", "1");
        until(() -> newestJob("replaying").path("delivered").asInt() > 1);
        return new ExternalState(key, repeated, HttpTargetLog.of(sink));
    }

    /** The external state, once the runtime has stopped sending. */
    public ExternalState seenSince(ExternalState before) {
        return new ExternalState(before.apiKey(), before.repeatedMessageId(), HttpTargetLog.of(sink));
    }

    /** Checks that all is as it was left, does what its owner would, and counts every record at both targets. */
    public void finish(ExternalState before) {
        sink.answer(200);
        checkWhatWaits();
        try (var sender = new EventClient(runtime, before.apiKey())) {
            assertThat(repeatEvent(sender)).isEqualTo(before.repeatedMessageId());
        }
        save(pipeline("waiting", false));
        cli("runs", "resume", receipt("held").path("runId").asText());
        cli("failures", "jobs", "resume", newestJob("paused").path("id").asText(), "--rate", "0");
        until(() -> Stream.of("held", "half")
                        .allMatch(code -> receipt(code).path("status").asText().equals("partial"))
                && Stream.of("paused", "replaying")
                        .allMatch(
                                code -> newestJob(code).path("status").asText().equals("succeeded")));
        assertThat(List.of(counts("half"), counts("held"), counts("done")))
                .containsExactly("250 = 249 + 1", "12 = 7 + 5", "10 = 4 + 6");
        Stream.of("done", "held", "half").forEach(code -> replay(code, "--all", "--wait"));
        countAtTheTargets(before.httpTarget());
        assertThat(RECORDS.keySet())
                .allSatisfy(code -> assertThat(failures(code, "open")).isEmpty());
        assertThat(failures("done", "archived")).containsExactlyInAnyOrderElementsOf(ARCHIVED);
    }

    /** After {@link #finish}, for runs of a release that kept nothing for an undo. One had ended, and one was half done. */
    void repeatReplaceAndUndo(ExternalState before) {
        for (String code : List.of("done", "half")) {
            String run = receipt(code).path("runId").asText();
            assertThat(receipt(code).path("undoable").asBoolean()).isFalse();
            assertThat(runtime.cli(
                                    "ingest",
                                    file("new.csv", "name,price\nnew,1\n"),
                                    "--pipeline",
                                    path(code),
                                    "--replaces",
                                    run)
                            .err())
                    .contains("an earlier release");
            assertThat(cli("runs", "again", run, "--wait").out()).contains("cannot be taken back");
            assertThat(failures(code, "open")).as(code).isEmpty();
        }
        countAtTheTargets(before.httpTarget());

        for (String code : List.of("done", "half", "held")) {
            List<String> rows = stored(code);
            JsonNode undo = cli("runs", "undo", receipt(code).path("runId").asText(), "--wait", "--json")
                    .json();
            JsonNode store = undo.path("targets")
                    .valueStream()
                    .filter(part -> part.path("target").asText().equals("store"))
                    .findFirst()
                    .orElseThrow();
            int events = code.equals("done") ? 2 : 0;
            assertThat(rows)
                    .as("%s", undo)
                    .hasSize(stored(code).size() + store.path("removed").asInt());
            assertThat(stored(code))
                    .as("%s", undo)
                    .hasSize(store.path("notUndone").asInt() + events);
            assertThat(receipt(code).path("status").asText().equals("undone"))
                    .isEqualTo(stored(code).size() == events);
        }
    }

    /** Runs a replay with so many steps that its workflow continues as new. */
    void replayAtLength() {
        save(pipeline("long", false));
        ingest("long", 95, n -> n > 1, "--wait");
        ingest("long", 15, n -> n > 1, "--wait");
        replay("long", "--all", "--rate", "1", "--wait");
    }

    private void checkWhatWaits() {
        assertThat(failures("done", "open")).containsExactlyInAnyOrder("done-9", "done-10");
        assertThat(failures("done", "resolved")).containsExactlyInAnyOrder("done-1", "done-2");
        assertThat(receipt("done").path("open").asLong()).isEqualTo(2);
        assertThat(receipt("held").path("status").asText()).isEqualTo("held");
        assertThat(newestJob("paused").path("status").asText()).isEqualTo("paused");
        assertThat(alertKinds()).contains("run_held");
        assertThat(stored("waiting")).isEmpty();
        var versions = new VersionApi.Query(PipelineRef.parse(path("waiting")), null, null);
        assertThat(runtime.api().call(VersionApi.LIST, versions).versions()).hasSize(2);
    }

    private void countAtTheTargets(HttpTargetLog before) {
        List<String> expected = RECORDS.entrySet().stream()
                .flatMap(of -> IntStream.rangeClosed(1, of.getValue()).mapToObj(n -> of.getKey() + "-" + n))
                .filter(name -> !ARCHIVED.contains(name))
                .toList();
        await().atMost(LIMIT).untilAsserted(() -> {
            assertThat(before.and(HttpTargetLog.of(sink)).taken()).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(RECORDS.keySet().stream().flatMap(code -> stored(code).stream()))
                    .containsExactlyInAnyOrderElementsOf(expected);
        });
        assertThat(before.and(HttpTargetLog.of(sink)).offered())
                .allSatisfy((name, ids) ->
                        assertThat(ids).as("the delivery ids of %s", name).hasSize(1));
        assertThat(sink.requests())
                .allMatch(request -> TARGET_SECRET.equals(request.headers().getFirst("Authorization")));
    }

    private static boolean isStuck(String name) {
        return name.startsWith("claimed-") || name.equals("half-101") || name.equals("paused-6");
    }

    private static String pipeline(String code, boolean paused) {
        return """
            {"pipelineCode": "%1$s", "pipelineName": "%1$s", "active": true, "paused": %2$s, "startNodeId": "route",
             "schema": {"fields": [{"name": "name", "type": "string"}, {"name": "price", "type": "decimal"}]},
             "nodes": {
               "route": {"type": "condition-branching", "filters": {"all": {"next": ["store", "notify"%3$s]}}},
               "store": {"type": "end", "target_id": "store"}, "notify": {"type": "end", "target_id": "desk"}%4$s},
             "targets": {"store": {"connector": "local-mongodb", "collection": "%1$s"}, "desk": {"connector": "desk"}%5$s}}""".formatted(
                        code,
                        paused,
                        code.equals("done") ? ", \"file\"" : "",
                        code.equals("done") ? ", \"file\": {\"type\": \"end\", \"target_id\": \"lake\"}" : "",
                        code.equals("done")
                                ? ", \"lake\": {\"connector\": \"local-objects\", \"prefix\": \"done\", \"format\": \"jsonl\"}"
                                : "");
    }

    private void save(String pipeline) {
        runtime.apply(PROJECT, "{\"pipelines\": [" + pipeline + "]}");
    }

    private static String event(String code, int number) {
        return "{\"name\": \"%s-%d\", \"price\": 1.50}".formatted(code, number);
    }

    private static String repeatEvent(EventClient sender) {
        return sender.send("done", event("done", 11), "Idempotency-Key", "eleven")
                .messageId();
    }

    private void ingest(String code, int rows, IntPredicate bad, String... more) {
        String csv = IntStream.rangeClosed(1, rows)
                .mapToObj(n -> code + "-" + n + "," + (bad.test(n) ? "n/a" : "1.50") + "\n")
                .collect(Collectors.joining("", "name,price\n", ""));
        cli(join(List.of("ingest", file(code + rows + ".csv", csv), "--pipeline", path(code)), more));
    }

    private void replay(String code, String... more) {
        var command =
                List.of("failures", "replay", "--pipeline", path(code), "--json", "--repair", file("fix.json", REPAIR));
        cli(join(command, more));
    }

    private JsonNode newestJob(String code) {
        return cli("failures", "jobs", "--pipeline", path(code), "--json").json();
    }

    private JsonNode receipt(String code) {
        return cli("runs", "list", "--pipeline", path(code), "--json").json();
    }

    private String counts(String code) {
        JsonNode receipt = receipt(code);
        return receipt.path("read") + " = " + receipt.path("delivered") + " + " + receipt.path("failed");
    }

    private List<String> failures(String code, String status) {
        return cli("failures", "list", "--pipeline", path(code), "--status", status, "--json").jsonLines().stream()
                .map(log -> log.at("/originalInput/name").asText())
                .toList();
    }

    private List<String> alertKinds() {
        return Json.tree(runtime.api().call(AlertApi.LIST)).findValuesAsText("kind");
    }

    private List<String> stored(String code) {
        return runtime.data(PROJECT)
                .getCollection(code)
                .find()
                .map(record -> record.getString("name"))
                .into(new ArrayList<>());
    }

    private Cli cli(String... arguments) {
        Cli result = runtime.cli(arguments);
        assertThat(result.exitCode()).as("%s: %s", List.of(arguments), result).isIn(0, 3);
        return result;
    }

    private String file(String name, String text) {
        PrivateFiles.write(scratch.resolve(name), text);
        return scratch.resolve(name).toString();
    }

    private static String path(String code) {
        return PROJECT + "/" + code;
    }

    private static String[] join(List<String> first, String... more) {
        return Stream.concat(first.stream(), Stream.of(more)).toArray(String[]::new);
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(LIMIT).pollInterval(Duration.ofMillis(250)).until(condition);
    }
}
