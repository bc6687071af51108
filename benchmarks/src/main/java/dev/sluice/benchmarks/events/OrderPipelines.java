package dev.sluice.benchmarks.events;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.model.name.ProjectRef;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.Document;

/** A new project whose pipelines each take orders through a branch and a step into a collection of their own. */
final class OrderPipelines {
    static final String PATH = "/api/entities/pipeline/trigger";
    static final int CONNECTIONS = 64;

    /** Every order's number has as many digits as this one, so every order has 300 bytes. */
    private static final long FIRST_NUMBER = 1_000_000_000;

    static final String ORDER = "{\"number\":" + FIRST_NUMBER + ",\"level\":\"info\",\"service\":\"checkout\","
            + "\"time\":\"2026-03-15T09:30:00.123Z\",\"message\":\"The order was placed and its payment was accepted\","
            + "\"customer\":{\"id\":48213,\"country\":\"DE\",\"returning\":true},\"amount\":129.95,\"currency\":\"EUR\","
            + "\"items\":[\"A-1001\",\"B-2002\",\"C-3003\"],\"trace\":\"4bf92f3577\"}";

    private static final String PIPELINE = """
            {"pipelineCode": "CODE", "startNodeId": "route",
             "nodes": {
               "route": {"type": "condition-branching", "filters": {
                 "large": {"filter": {"check": {"key": "$.amount", "operator": "gt", "value": 100}}, "next": ["flag"]}}},
               "flag": {"type": "transformation", "transformation_fn": "Transformation.JSON.add_key",
                        "transformation_params": {"key": "$.review", "value": "due"}, "next": ["store"]},
               "store": {"type": "end", "target_id": "orders"}},
             "targets": {"orders": {"connector": "local-mongodb", "collection": "CODE"}}}""";
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final URI url;
    private final List<MongoCollection<Document>> collections;
    private final List<byte[]> requests;
    private final int endOfNumber;
    private long sent;

    /** One load, and the time from its first request until its last event was in MongoDB. */
    record Delivery(HttpLoad.Answers answers, double seconds) {
        double perSecond() {
            return answers.count() / seconds;
        }
    }

    OrderPipelines(BenchRuntime runtime, int pipelines) {
        var project = new ProjectRef("events", UUID.randomUUID().toString().substring(0, 8));
        List<String> codes = IntStream.range(0, pipelines)
                .mapToObj(n -> "orders" + (1000 + n))
                .toList();
        runtime.apply(codes.stream()
                .map(code -> PIPELINE.replace("CODE", code))
                .collect(Collectors.joining(
                        ",",
                        "{\"organisation\": \"events\", \"project\": \"" + project.project() + "\", \"pipelines\": [",
                        "]}")));
        String key = runtime.api()
                .call(KeyApi.CREATE, new KeyApi.NewKey(project, null))
                .key();
        url = URI.create(runtime.credentials().url());
        collections = codes.stream().map(runtime.data(project)::getCollection).toList();
        requests = codes.stream()
                .map(code -> request(key, code).getBytes(StandardCharsets.US_ASCII))
                .toList();
        endOfNumber = request(key, codes.getFirst()).indexOf(",\"level\"");
        Case.expect("Bytes in an order", 300, ORDER.length());
    }

    HttpLoad connect(int connections) throws IOException {
        return new HttpLoad(url, connections);
    }

    /** Sends orders to the pipelines in turn, and waits until the last is in MongoDB. */
    Delivery deliver(HttpLoad load, Duration length) throws IOException, InterruptedException {
        long began = System.nanoTime();
        HttpLoad.Answers answers = load.send(length, _ -> request(sent++));
        Duration poll = Duration.ofMillis(length.isZero() ? 1 : 20);
        while (stored() < sent) {
            if (Rounds.secondsSince(began) > length.plus(TIMEOUT).toSeconds()) {
                Case.expect("Orders in MongoDB", sent, stored());
            }
            Thread.sleep(poll);
        }
        return new Delivery(answers, Rounds.secondsSince(began));
    }

    /** The whole HTTP request that sends the order with this number. */
    byte[] request(long number) {
        byte[] request = requests.get((int) (number % requests.size())).clone();
        int at = endOfNumber;
        for (long rest = number; rest > 0; rest /= 10) {
            request[--at] = (byte) ('0' + rest % 10);
        }
        return request;
    }

    /** From the collections' own counters, which cost next to nothing to read. */
    long stored() {
        return collections.stream()
                .mapToLong(MongoCollection::estimatedDocumentCount)
                .sum();
    }

    /** Reads every document: each order must be there once, with the step's mark. Then frees the disk. */
    void checkAndDrop() {
        long count = 0;
        long sum = 0;
        for (MongoCollection<Document> collection : collections) {
            Document found = Objects.requireNonNullElse(
                    collection
                            .aggregate(List.of(
                                    Aggregates.match(Filters.eq("review", "due")),
                                    Aggregates.group(
                                            null, Accumulators.sum("count", 1L), Accumulators.sum("sum", "$number"))))
                            .first(),
                    new Document("count", 0L).append("sum", 0L));
            count += found.get("count", Number.class).longValue();
            sum += found.get("sum", Number.class).longValue();
            collection.drop();
        }
        Case.expect("Orders in MongoDB", sent, count);
        Case.expect("The sum of their numbers", sent * FIRST_NUMBER + sent * (sent - 1) / 2, sum);
        sent = 0;
    }

    private static String request(String key, String code) {
        String body = "{\"pipeline_id\":\"" + code + "\",\"log_data\":" + ORDER + "}";
        return "POST " + PATH + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                + "x-datanadhi-api-key: " + key + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
    }
}
