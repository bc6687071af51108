package dev.sluice.runtime.failure.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.IsolatedFailureIndex;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.testkit.SharedRuntime;
import io.minio.GetObjectArgs;
import io.minio.GetObjectResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogBucketTest extends IsolatedFailureIndex {
    private final Set<String> held = ConcurrentHashMap.newKeySet();
    private final AtomicInteger archives = new AtomicInteger();

    @Test
    void logsThatTravelTogetherAreStoredAsSinglePutsWouldStoreThem() throws Exception {
        List<LocatedLog> logs = Stream.of("a", "b c+d", "東京 😀", "x".repeat(200), "100%", "f", "g")
                .map(this::log)
                .toList();

        bucket.put(logs);

        assertThat(keys()).containsExactlyInAnyOrderElementsOf(keysOf(logs));
        for (LocatedLog log : logs) {
            try (GetObjectResponse object = store.client()
                    .getObject(GetObjectArgs.builder()
                            .bucket(bucket.name())
                            .object(log.ref().key())
                            .build())) {
                assertThat(object.readAllBytes()).isEqualTo(Json.bytes(log.log()));
                assertThat(object.headers().get("Content-Type")).startsWith("application/json");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"AmazonS3, 0", "MinIO, 1"})
    void aStoreThatUnpacksNothingGetsEachLogAndKeepsNoArchive(String server, int tried) throws IOException {
        List<LocatedLog> logs =
                IntStream.range(0, 20).mapToObj(n -> log("m" + n)).toList();
        HttpServer plain = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        plain.createContext("/", exchange -> answer(exchange, server));
        plain.start();
        ObjectNode access =
                (ObjectNode) Json.tree(SharedRuntime.get().credentials().s3());
        access.put("endpoint", "http://127.0.0.1:" + plain.getAddress().getPort())
                .put("region", "us-east-1");
        try (var other = new ObjectStore(Json.MAPPER.convertValue(access, StoreAccess.class))) {
            var elsewhere = new LogBucket(other);

            elsewhere.put(logs.subList(0, 10));
            elsewhere.put(logs.subList(10, 20));
        } finally {
            plain.stop(0);
        }

        assertThat(held).containsExactlyInAnyOrderElementsOf(keysOf(logs));
        assertThat(archives).hasValue(tried);
    }

    private void answer(HttpExchange exchange, String server) throws IOException {
        try (exchange) {
            String key = exchange.getRequestURI().getPath().split("/", 3)[2];
            exchange.getRequestBody().readAllBytes();
            if (exchange.getRequestMethod().equals("PUT")) {
                held.add(key);
                archives.addAndGet(key.endsWith(".tar") ? 1 : 0);
            }
            boolean found = exchange.getRequestMethod().equals("DELETE") ? held.remove(key) : held.contains(key);
            exchange.getResponseHeaders().set("Server", server);
            exchange.getResponseHeaders().set("ETag", "\"1\"");
            exchange.getResponseHeaders().set("Last-Modified", "Sun, 15 Mar 2026 09:00:00 GMT");
            exchange.sendResponseHeaders(found ? 200 : 404, -1);
        }
    }

    private LocatedLog log(String messageId) {
        FailureLog log = attempt("1").logs(failed(messageId, "a")).getFirst();
        return new LocatedLog(
                LogRef.of(LogKeys.of(scope, messageId, "EventWorkflow-transform", log.timestamp()), log, 1), log);
    }

    private static List<String> keysOf(List<LocatedLog> logs) {
        return logs.stream().map(log -> log.ref().key()).toList();
    }
}
