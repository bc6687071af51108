package dev.sluice.benchmarks.faults;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Sends events as clients do: alone or in batches, and either once or again under an Idempotency-Key. */
final class EventLoad implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(60);

    /** Longer than any freeze of the runtime, so only a request that hangs reaches it. */
    private static final Duration HANG = Duration.ofSeconds(60);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url;
    private final String apiKey;
    private final SentRecords sent;

    EventLoad(String runtimeUrl, String apiKey, SentRecords sent) {
        this.url = runtimeUrl + "/api/entities/pipeline/trigger";
        this.apiKey = apiKey;
        this.sent = sent;
    }

    /** Throws if the runtime gives an error that an outage cannot explain. */
    void send(String sender, Random random, BooleanSupplier goOn) throws InterruptedException {
        for (int n = 0; goOn.getAsBoolean(); n++) {
            String name = sender + "-" + n;
            boolean repeats = random.nextBoolean();
            Map<String, ExpectedOutcome> records = new LinkedHashMap<>();
            for (int left = random.nextInt(4) == 0 ? random.nextInt(2, 30) : 1; left > 0; left--) {
                ExpectedOutcome outcome = ExpectedOutcome.pick(random, 25);
                // A filtered event leaves no trace from which to tell whether an unanswered request was taken.
                records.put(
                        name + "-" + left,
                        outcome == ExpectedOutcome.FILTERED && !repeats ? ExpectedOutcome.DELIVERED : outcome);
            }
            HttpRequest request = request(records, repeats ? name : null);
            boolean taken = isTaken(request);
            Thread.sleep(PAUSE);
            while (repeats && !taken) {
                taken = isTaken(request);
                Thread.sleep(PAUSE);
            }
            (taken ? sent.acknowledged() : sent.unanswered()).putAll(records);
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private HttpRequest request(Map<String, ExpectedOutcome> records, @Nullable String idempotencyKey) {
        boolean batch = records.size() > 1;
        ObjectNode body = Json.object().put("pipeline_id", FaultInjectionRun.EVENTS.code());
        records.forEach((uid, outcome) -> (batch ? body.withArray("logs").addObject() : body.putObject("log_data"))
                .put("uid", uid)
                .put("close", outcome.close()));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(batch ? url + "/batch" : url))
                .timeout(HANG)
                .header("x-datanadhi-api-key", apiKey)
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)));
        return (idempotencyKey == null ? request : request.header("Idempotency-Key", idempotencyKey)).build();
    }

    private boolean isTaken(HttpRequest request) throws InterruptedException {
        HttpResponse<String> reply;
        try {
            reply = http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (HttpTimeoutException e) {
            throw new IllegalStateException("An event had no answer for " + HANG.toSeconds() + " s.", e);
        } catch (IOException e) {
            return false;
        }
        boolean toldToComeBack = Set.of(408, 429, 503).contains(reply.statusCode())
                && reply.headers().firstValue("Retry-After").isPresent();
        if (reply.statusCode() != 200 && !toldToComeBack) {
            throw new IllegalStateException("An event was answered with " + reply.statusCode() + " " + reply.body());
        }
        return reply.statusCode() == 200;
    }
}
