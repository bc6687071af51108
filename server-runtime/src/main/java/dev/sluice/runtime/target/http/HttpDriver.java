package dev.sluice.runtime.target.http;

import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.HttpKind.HttpConnector;
import dev.sluice.domain.target.HttpKind.HttpTarget;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.net.http.HttpClient;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Posts to HTTP endpoints. No client follows a redirect, which could carry a token to another host. */
public final class HttpDriver implements TargetDriver<HttpConnector, HttpTarget> {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final ConcurrentMap<List<Certificate>, HttpClient> clients = new ConcurrentHashMap<>();

    @Override
    public List<String> hosts(String name, HttpConnector connector) {
        return List.of(connector.url().getHost());
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, HttpConnector connector, HttpTarget target) {
        return new HttpWriter(endpoint(name, connector), target.oneByOne(), new Random());
    }

    public HttpEndpoint endpoint(String name, HttpConnector connector) {
        HttpClient client = clients.computeIfAbsent(
                connector.connection().authorities(),
                authorities -> HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(CONNECT_TIMEOUT)
                        .sslContext(TrustedCertificates.sslContext(authorities))
                        .build());
        return new HttpEndpoint(client, name, connector);
    }

    /** Sends a HEAD request, because the endpoint might take any POST for a record. */
    @Override
    public List<Finding> check(ProjectRef project, String name, HttpConnector connector, List<HttpTarget> targets)
            throws InterruptedException {
        Finding finding = switch (endpoint(name, connector).head()) {
            case HttpEndpoint.Accepted _ -> Finding.good("The endpoint answers.");
            case HttpEndpoint.Rejected rejected ->
                switch (rejected.status()) {
                    case 400, 405, 411, 415, 422, 501 ->
                        Finding.good(
                                "The endpoint answers. It takes no empty request, so only a delivery will prove the credentials.");
                    case 404 ->
                        Finding.note(
                                "The server answers 404 to a HEAD request. Check the path, unless it serves only POST there.");
                    default -> Finding.fault(rejected.problem());
                };
        };
        return List.of(finding);
    }

    @Override
    public void close() {
        clients.values().forEach(HttpClient::shutdownNow);
    }
}
