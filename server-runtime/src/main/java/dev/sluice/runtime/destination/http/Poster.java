package dev.sluice.runtime.destination.http;

import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.Values;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends one request to a connector's endpoint, and says what the answer means. No problem shows the URL or a header. */
final class Poster {
    private static final int KEPT_BYTES = 16_384;
    private static final int SHOWN_LENGTH = 300;
    // Shorter pieces of a secret would blank out ordinary words.
    private static final int SHORTEST_SECRET = 6;
    private static final String THEN = " Then send the records again.";

    private final HttpClient client;
    private final Duration timeout;
    private final String name;
    private final URI url;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** What an answer that is not a success may be about. */
    enum Scope {
        /** Some of the records in the request. */
        RECORDS,
        /** This request, or the whole endpoint. */
        REQUEST,
        /** Any request would get the same. */
        ENDPOINT
    }

    record Rebuff(Scope scope, Problem problem, Duration retryAfter) {}

    Poster(HttpClient client, Duration timeout, String name, Connector.Http connector) {
        this.client = client;
        this.timeout = timeout;
        this.name = name;
        this.url = connector.url();
        if (url.getUserInfo() != null) {
            headers.put(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString(url.getUserInfo().getBytes(StandardCharsets.UTF_8)));
        }
        headers.putAll(connector.headers());
    }

    /** Empty if the endpoint took the body. */
    Optional<Rebuff> post(byte[] body, @Nullable String idempotencyKey) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Sluice")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::setHeader);
        if (idempotencyKey != null) {
            request.header("Idempotency-Key", idempotencyKey);
        }
        var start = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> answer = client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> chunk.ifPresent(
                        bytes -> start.write(bytes, 0, Math.min(bytes.length, KEPT_BYTES - start.size())))));
        try {
            // The wait covers the body too: an endpoint that trickles its answer is as good as down.
            HttpResponse<Void> response = answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return response.statusCode() / 100 == 2
                    ? Optional.empty()
                    : Optional.of(answered(response, withoutSecrets(start.toString(StandardCharsets.UTF_8))));
        } catch (TimeoutException e) {
            return Optional.of(silent(e));
        } catch (ExecutionException e) {
            return Optional.of(silent(Objects.requireNonNullElse(e.getCause(), e)));
        } finally {
            answer.cancel(true);
        }
    }

    private Rebuff answered(HttpResponse<Void> response, String text) {
        int status = response.statusCode();
        String cause = name + " answered " + status;
        String detail = Values.cut(text.strip().replaceAll("\\s+", " "), SHOWN_LENGTH);
        if (status == 408 || status == 429 || status >= 500) {
            Duration wait = response.headers()
                    .firstValue("Retry-After")
                    .map(value -> RetryAfter.parse(value, Instant.now()))
                    .orElse(Duration.ZERO);
            return new Rebuff(
                    status == 500 && wait.isZero() ? Scope.REQUEST : Scope.ENDPOINT,
                    Problem.of(
                                    Problem.Type.TARGET_UNAVAILABLE,
                                    cause,
                                    "The endpoint was down or overloaded. Check that it is well." + THEN)
                            .detailed(detail),
                    wait);
        }
        boolean misaddressed = status / 100 == 3 || status == 401 || status == 405 || status == 407;
        String advice = misaddressed
                ? "Check the connector's url and headers; Sluice follows no redirect." + THEN
                : "The endpoint would not take this record. Correct the record or the connector, and replay it.";
        return new Rebuff(
                misaddressed ? Scope.ENDPOINT : Scope.RECORDS,
                Problem.of(Problem.Type.TARGET_REFUSED, cause, advice).detailed(detail),
                Duration.ZERO);
    }

    private Rebuff silent(Throwable fault) {
        String what = switch (fault) {
            case TimeoutException _, HttpTimeoutException _ -> "did not answer in time";
            case ConnectException _ -> "could not be reached";
            case SSLException _ -> "could not be reached securely";
            default -> "broke the connection off";
        };
        return new Rebuff(
                Scope.ENDPOINT,
                Problem.of(
                                Problem.Type.TARGET_UNAVAILABLE,
                                name + " " + what,
                                "Check that the endpoint is running, and the connector's url." + THEN)
                        .withStack(withoutSecrets(fault.toString())),
                Duration.ZERO);
    }

    /** Endpoints like to repeat the token that they did not accept, or the path that they did not find. */
    private String withoutSecrets(String text) {
        List<String> secrets = Stream.concat(
                        headers.values().stream().flatMap(value -> Stream.of(value.split("[\\s;,]+"))),
                        Stream.of(
                                        url.getRawUserInfo(),
                                        url.getUserInfo(),
                                        url.getRawPath(),
                                        url.getRawQuery(),
                                        url.getQuery())
                                .filter(Objects::nonNull)
                                .flatMap(part -> Stream.of(part.split("[/:&=]"))))
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String clean = text;
        for (String secret : secrets) {
            clean = clean.replace(secret, "[hidden]");
        }
        return clean;
    }
}
