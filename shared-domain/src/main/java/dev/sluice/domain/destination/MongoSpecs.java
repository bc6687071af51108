package dev.sluice.domain.destination;

import dev.sluice.domain.record.Key;
import dev.sluice.domain.spec.Spec;
import java.nio.charset.StandardCharsets;

/** Reads MongoDB connectors and targets. No flaw repeats a URI, which may hold a password. */
final class MongoSpecs {
    private static final int MAX_COLLECTION_BYTES = 180;

    private MongoSpecs() {}

    static Connector connector(Spec spec) {
        spec.object("type", "uri", "database");
        String uri = spec.get("uri").text();
        if (!uri.matches("mongodb(\\+srv)?://[^\\s/]\\S*")) {
            spec.get("uri").refuse("uri must look like mongodb://host:27017 or mongodb+srv://host.");
        }
        String database = spec.get("database").text();
        if (!database.matches("[^/\\\\. \"$\\x00]{1,63}")) {
            spec.get("database").refuse("database must be 1 to 63 characters, with no space and none of / \\ . \" $");
        }
        return new Connector.Mongo(uri, database);
    }

    static Target target(Spec spec) {
        spec.object("connector", "includeMetadata", "collection", "keyFields");
        String collection = spec.get("collection").text();
        if (!collection.matches("[^$.\\x00][^$\\x00]*")
                || collection.startsWith("system.")
                || collection.getBytes(StandardCharsets.UTF_8).length > MAX_COLLECTION_BYTES) {
            spec.get("collection")
                    .refuse("collection must be at most " + MAX_COLLECTION_BYTES
                            + " bytes, hold no $, and start with neither a dot nor \"system.\"");
        }
        return new Target.Mongo(
                spec.get("connector").text(),
                spec.get("includeMetadata").flag(false),
                collection,
                spec.get("keyFields").items().stream()
                        .map(Key::parse)
                        .distinct()
                        .toList());
    }
}
