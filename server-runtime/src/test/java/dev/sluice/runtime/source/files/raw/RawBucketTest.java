package dev.sluice.runtime.source.files.raw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.testkit.SharedRuntime;
import io.minio.MakeBucketArgs;
import io.minio.MinioAsyncClient;
import io.minio.PutObjectArgs;
import io.minio.errors.MinioException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RawBucketTest {
    private final ObjectStore store =
            new ObjectStore(SharedRuntime.get().credentials().s3());
    private final String name = "plain-" + UUID.randomUUID();
    private final RawBucket bucket = new RawBucket(store.asyncClient(), name);

    @BeforeEach
    void makeABucketWithoutVersions() throws MinioException {
        store.client().makeBucket(MakeBucketArgs.builder().bucket(name).build());
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void anOverwriteIsANewVersionAndIsNeverReadInPlaceOfTheOld() throws Exception {
        ObjectVersion first = put("a.csv", "one");
        assertThat(bucket.versions("a.csv")).containsExactly(first);
        ObjectVersion second = put("a.csv", "two");

        assertThat(second.id()).isNotEqualTo(first.id());
        assertThatThrownBy(() -> bucket.source(first).open().close()).isInstanceOf(ObjectGoneException.class);
        try (InputStream content = bucket.source(second).open()) {
            assertThat(content).hasContent("two");
        }
    }

    @Test
    void aListingGoesOnPastItsFirstPageWhateverTheKeys() throws Exception {
        List<String> keys = IntStream.range(1000, 2005)
                .mapToObj(n -> "a b+c%20/" + n + " +%.csv")
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            for (Future<?> put : keys.stream()
                    .map(key -> threads.submit(() -> store.client()
                            .putObject(PutObjectArgs.builder()
                                    .bucket(name)
                                    .object(key)
                                    .data(new byte[1], 1)
                                    .build())))
                    .toList()) {
                put.get();
            }
        }
        List<String> listed = new ArrayList<>();

        bucket.under("").forEach(page -> page.versions().forEach(version -> listed.add(version.key())));

        assertThat(listed).isEqualTo(keys);
    }

    /** MinIO cannot be made to lack the listing of versions or to drop a connection, so a small server plays the store. */
    @Test
    void aStoreThatListsNoVersionsAndDropsConnectionsStillServes() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", http -> {
            String query = String.valueOf(http.getRequestURI().getQuery());
            String range = http.getRequestHeaders().getFirst("Range");
            boolean object = http.getRequestURI().getPath().endsWith(".csv");
            String listing =
                    "<ListBucketResult><Name>raw</Name><IsTruncated>false</IsTruncated><Contents><Key>a.csv</Key><ETag>e</ETag><Size>6</Size><LastModified>2026-03-15T00:00:00.000Z</LastModified></Contents></ListBucketResult>";
            String body = object
                    ? (range == null ? "abc" : "abcdef".substring(Integer.parseInt(range.replaceAll("\\D", ""))))
                    : query.contains("versions") ? "<Error><Code>NotImplemented</Code></Error>" : listing;
            http.getResponseHeaders().add("Content-Type", "application/xml");
            http.sendResponseHeaders(
                    query.contains("versions") ? 501 : 200, object && range == null ? 6 : body.length());
            try (OutputStream out = http.getResponseBody()) {
                out.write(body.getBytes(UTF_8));
                out.flush();
            }
        });
        server.start();
        try (var client = MinioAsyncClient.builder()
                .endpoint("http://127.0.0.1:" + server.getAddress().getPort())
                .region("here")
                .credentials("user", "password")
                .build()) {
            var plain = new RawBucket(client, "raw");
            try (InputStream content =
                    plain.source(plain.current("a.csv").orElseThrow()).open()) {
                assertThat(content).hasContent("abcdef");
            }
        } finally {
            server.stop(0);
        }
    }

    private ObjectVersion put(String key, String content) throws MinioException {
        store.client()
                .putObject(PutObjectArgs.builder()
                        .bucket(name)
                        .object(key)
                        .data(content.getBytes(UTF_8), content.length())
                        .build());
        return bucket.current(key).orElseThrow();
    }
}
