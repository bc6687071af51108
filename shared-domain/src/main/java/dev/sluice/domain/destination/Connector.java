package dev.sluice.domain.destination;

import java.net.URI;
import java.util.Map;

/** How to reach one system. Settings hold secrets, so no {@code toString} shows them. */
public sealed interface Connector {
    /** The project's own database in the runtime's MongoDB. */
    record LocalMongo() implements Connector {}

    record Mongo(String uri, String database) implements Connector {
        @Override
        public String toString() {
            return "MongoDB database " + database;
        }
    }

    record Http(URI url, Map<String, String> headers) implements Connector {
        @Override
        public String toString() {
            return "HTTP endpoint at " + url.getHost();
        }
    }
}
