package dev.sluice.runtime.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;

/** An HTTP target on loopback that keeps what it is sent. It answers 200 until told otherwise. */
public final class HttpSink implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<Exchange> exchanges = new ConcurrentLinkedQueue<>();
    private volatile Function<Request, Answer> policy = _ -> Answer.of(200);

    public record Request(Instant at, String path, Headers headers, JsonNode body) {}

    public record Answer(int status, Map<String, String> headers, String body) {
        public static Answer of(int status) {
            return new Answer(status, Map.of(), "");
        }
    }

    private record Exchange(Request request, Answer answer) {}

    public HttpSink() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/in";
    }

    public void answer(int status) {
        answer(_ -> Answer.of(status));
    }

    public void answer(Function<Request, Answer> policy) {
        this.policy = policy;
    }

    /** Every request, whatever the answer was. */
    public List<Request> requests() {
        return exchanges.stream().map(Exchange::request).toList();
    }

    /** What got a 2xx, repeats included: the envelopes of a batch, or the bare record. */
    public List<JsonNode> received() {
        return exchanges.stream()
                .filter(exchange -> exchange.answer().status() / 100 == 2)
                .map(exchange -> exchange.request().body())
                .flatMap(body -> body.isArray() ? body.valueStream() : Stream.of(body))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange http) throws IOException {
        try (http) {
            byte[] sent = http.getRequestBody().readAllBytes();
            var request = new Request(
                    Instant.now(),
                    http.getRequestURI().toString(),
                    http.getRequestHeaders(),
                    sent.length == 0 ? Json.array() : Json.read(sent, JsonNode.class));
            Answer answer = policy.apply(request);
            exchanges.add(new Exchange(request, answer));
            answer.headers().forEach(http.getResponseHeaders()::add);
            byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
            http.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
            http.getResponseBody().write(body);
        }
    }
}
