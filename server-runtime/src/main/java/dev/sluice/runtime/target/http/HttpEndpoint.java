package dev.sluice.runtime.target.http;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.HttpKind.HttpConnector;
import dev.sluice.runtime.target.net.AddressPolicy;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Sends requests to a connector's endpoint, and interprets the answers. No problem shows the URL or a header. */
public final class HttpEndpoint {
    private static final int KEPT_BYTES = 1 << 20;
    private static final int SHOWN_LENGTH = 300;

    private final HttpClient client;
    private final String name;
    private final HttpConnector connector;

    /** What an answer that is not a success may be about. */
    public enum Scope {
        /** Some of the records in the request. */
        RECORDS,
        /** This request, or the whole endpoint. */
        REQUEST,
        /** Any request would get the same. */
        ENDPOINT
    }

    public sealed interface Answer {}

    /** A 2xx, with the start of its body. */
    public record Accepted(String body) implements Answer {}

    /** {@code status} is 0 if there was no answer. */
    public record Rejected(int status, Scope scope, Problem problem, Duration retryAfter) implements Answer {}

    HttpEndpoint(HttpClient client, String name, HttpConnector connector) {
        this.client = client;
        this.name = name;
        this.connector = connector;
    }

    public Answer post(byte[] json, Map<String, String> headers) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder()
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(json));
        headers.forEach(request::setHeader);
        return send(request);
    }

    Answer head() throws InterruptedException {
        return send(HttpRequest.newBuilder().HEAD());
    }

    private Answer send(HttpRequest.Builder request) throws InterruptedException {
        Optional<Problem> violation = AddressPolicy.violation(name, connector.url());
        if (violation.isPresent()) {
            return new Rejected(0, Scope.ENDPOINT, violation.get(), Duration.ZERO);
        }
        request.uri(connector.url()).header("User-Agent", "Sluice");
        connector.headers().forEach(request::setHeader);
        var start = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> answer = client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> chunk.ifPresent(
                        bytes -> start.write(bytes, 0, Math.min(bytes.length, KEPT_BYTES - start.size())))));
        try {
            // The timeout covers the body too: an endpoint that sends its answer too slowly counts as down.
            HttpResponse<Void> response =
                    answer.get(connector.connection().timeout().toMillis(), TimeUnit.MILLISECONDS);
            String body = start.toString(StandardCharsets.UTF_8);
            return response.statusCode() / 100 == 2 ? new Accepted(body) : answered(response, redactedExcerpt(body));
        } catch (TimeoutException e) {
            return unanswered(e);
        } catch (ExecutionException e) {
            return unanswered(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            answer.cancel(true);
        }
    }

    /** The start of the endpoint's text with secrets removed, for a failure log. */
    public String redactedExcerpt(String text) {
        return Values.truncate(SecretRedaction.of(connector, text).strip().replaceAll("\\s+", " "), SHOWN_LENGTH);
    }

    private Rejected answered(HttpResponse<Void> response, String detail) {
        int status = response.statusCode();
        String cause = name + " answered " + status;
        if (status == 408 || status == 409 || status == 429 || status >= 500) {
            Duration wait = response.headers()
                    .firstValue("Retry-After")
                    .map(value -> RetryAfter.parse(value, Instant.now()))
                    .orElse(Duration.ZERO);
            return new Rejected(
                    status,
                    status == 409 || (status == 500 && wait.isZero()) ? Scope.REQUEST : Scope.ENDPOINT,
                    unavailable(
                                    cause,
                                    status == 409
                                            ? "The endpoint is still busy with an earlier request. Try again later."
                                            : "The endpoint is down or overloaded. Check that it is well.")
                            .withDetail(detail),
                    wait);
        }
        String advice = switch (status) {
            case 401, 407 -> "It refused the credentials. Check the connector's user, password and headers.";
            case 403 -> "It denied permission. Check what the connector's credentials may do.";
            case 404, 405, 410 -> "Check the connector's url.";
            default ->
                status / 100 == 3
                        ? "Sluice follows no redirect. Give the connector the final url."
                        : "The endpoint would not take this record. Correct the record, and replay it.";
        };
        Scope scope = switch (status) {
            case 401, 405, 407 -> Scope.ENDPOINT;
            case 403, 404, 410, 415 -> Scope.REQUEST;
            default -> status / 100 == 3 ? Scope.ENDPOINT : Scope.RECORDS;
        };
        return new Rejected(status, scope, refused(cause, advice).withDetail(detail), Duration.ZERO);
    }

    private Rejected unanswered(Throwable fault) {
        String running = "Check that the endpoint is running, and its host and port.";
        Problem problem = switch (fault) {
            case TimeoutException _, HttpTimeoutException _ -> unavailable(name + " did not answer in time", running);
            case ConnectException _ -> unavailable(name + " could not be reached", running);
            case SSLException _ ->
                unavailable(
                        name + " could not be reached securely",
                        "Check that it speaks TLS, that its certificate names its host, and the connector's caCertificate.");
            default -> unavailable(name + " broke the connection off", running);
        };
        return new Rejected(0, Scope.ENDPOINT, problem.withStack(redactedExcerpt(fault.toString())), Duration.ZERO);
    }
}
