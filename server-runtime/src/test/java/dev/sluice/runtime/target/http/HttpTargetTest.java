package dev.sluice.runtime.target.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@TargetContract.Covers(ConnectorType.HTTP)
class HttpTargetTest extends TargetContract {
    private static final String STORE_PASSWORD = "throwaway";

    private final HttpSink sink = new HttpSink();

    @AfterEach
    void stop() {
        sink.close();
    }

    @Override
    protected String connector() {
        return "{\"type\": \"http\", \"url\": \"" + sink.url()
                + "\", \"user\": \"ann\", \"password\": \"open sesame\"}";
    }

    @Override
    protected String target() {
        return "{}";
    }

    @Override
    protected List<Destination> destinations() {
        return List.of(
                destination("batch", envelope -> envelope.path("data")),
                destination("record", UnaryOperator.identity()));
    }

    private Destination destination(String mode, UnaryOperator<JsonNode> record) {
        return new Destination(
                mode, Destination.Shape.DOCUMENTS, Destination.Keys.NONE, ChronoUnit.NANOS, ChronoUnit.NANOS, _ -> {
                    int earlier = sink.received().size();
                    return new Destination.Place(
                            "{\"mode\": \"" + mode + "\"}",
                            () -> sink.received().stream()
                                    .skip(earlier)
                                    .map(record)
                                    .toList());
                });
    }

    @Override
    protected List<JsonNode> held() {
        return sink.received().stream()
                .filter(envelope -> envelope.has("data"))
                .map(envelope -> envelope.path("data"))
                .toList();
    }

    @Override
    protected String unacceptable() {
        sink.answer(request -> Answer.of(request.body().findValuesAsText("text").contains("bad") ? 400 : 200));
        return "{\"text\": \"bad\"}";
    }

    @Override
    protected void down(boolean down) {
        sink.answer(down ? 503 : 200);
    }

    @Test
    void aUserAndPasswordGoAsBasicAuthenticationAndARefusalOfThemIsNamed() throws Exception {
        sink.answer(401);

        assertThat(fault(connector(), target())).contains("refused the credentials");
        assertThat(sink.requests().getFirst().headers().getFirst("Authorization"))
                .isEqualTo("Basic YW5uOm9wZW4gc2VzYW1l");
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyByTheConnectorThatNamesIt(@TempDir Path folder) throws Exception {
        KeyStore keys = selfSigned(folder.resolve("keys.p12"));
        KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(keys, STORE_PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(identity.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", http -> {
            http.getRequestBody().readAllBytes();
            http.sendResponseHeaders(204, -1);
        });
        server.start();
        try {
            ObjectNode connector = Json.object()
                    .put("type", "http")
                    .put("url", "https://127.0.0.1:" + server.getAddress().getPort());
            assertThat(fault(connector.toString(), target())).contains("could not be reached securely");

            connector.put(
                    "caCertificate",
                    "-----BEGIN CERTIFICATE-----\n"
                            + Base64.getMimeEncoder()
                                    .encodeToString(keys.getCertificate("test").getEncoded())
                            + "\n-----END CERTIFICATE-----");
            assertThat(open(connector.toString(), target(), "[]").deliver(List.of(numbered(1))))
                    .isEmpty();
        } finally {
            server.stop(0);
        }
    }

    private static KeyStore selfSigned(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(
                ("-genkeypair -alias test -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass " + STORE_PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
    }
}
