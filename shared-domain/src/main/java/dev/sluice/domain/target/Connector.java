package dev.sluice.domain.target;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to reach one system. No {@code toString} shows a secret. */
public sealed interface Connector {
    /** The project's own database in the runtime's MongoDB. */
    record LocalMongo() implements Connector {}

    /** The project's own folder in the runtime's data bucket. */
    record LocalObjects() implements Connector {}

    record Login(String user, Secret password) {}

    record Mongo(Secret uri, String database, @Nullable Login login, ConnectionOptions link) implements Connector {}

    /** A user and a password are among the headers by now. */
    record Http(URI url, Map<String, String> headers, ConnectionOptions link) implements Connector {
        @Override
        public String toString() {
            return "HTTP endpoint at " + url.getHost();
        }
    }

    /**
     * A PostgreSQL database.
     *
     * @param url a JDBC URL with no parameters
     * @param options the driver's parameters that the address had
     */
    record Postgres(String url, Map<String, String> options, Login login, ConnectionOptions link)
            implements Connector {}

    record S3(URI endpoint, String bucket, @Nullable String region, Login keys) implements Connector {}

    record Slack(URI apiUrl, Secret token) implements Connector {}
}
