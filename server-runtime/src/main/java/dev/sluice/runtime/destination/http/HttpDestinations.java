package dev.sluice.runtime.destination.http;

import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.Target;
import dev.sluice.runtime.execution.Destination;
import java.net.http.HttpClient;
import java.time.Duration;

/** Opens HTTP targets, which share one client. It follows no redirect, which could carry a token to another host. */
public final class HttpDestinations implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(30);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private final Duration answerTimeout;

    public HttpDestinations() {
        this(ANSWER_TIMEOUT);
    }

    HttpDestinations(Duration answerTimeout) {
        this.answerTimeout = answerTimeout;
    }

    public Destination open(Connector.Http connector, Target.Http target) {
        return new HttpDestination(new Poster(client, answerTimeout, target.connector(), connector), target.oneByOne());
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
