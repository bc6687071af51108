package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.nio.charset.StandardCharsets;
import java.util.List;

final class MongoKind implements TargetKind {
    private static final int MAX_COLLECTION_BYTES = 180;

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("uri", "Connection string", Input.ADDRESS, "mongodb://host:27017/?tls=true"),
                Setting.required("database", "Database", Input.TEXT, ""),
                USER,
                PASSWORD,
                ConnectionOptions.TIMEOUT,
                ConnectionOptions.AUTHORITY);
    }

    @Override
    public List<Setting> targetSettings() {
        return List.of(Setting.required("collection", "Collection", Input.TEXT, ""), KEY_FIELDS);
    }

    @Override
    public Connector connector(Spec spec) {
        String uri = spec.get("uri").text();
        if (!uri.matches("mongodb(\\+srv)?://[^\\s/]\\S*")) {
            spec.get("uri").refuse("uri must look like mongodb://host:27017 or mongodb+srv://host.");
        }
        String database = spec.get("database").text();
        if (!database.matches("[^/\\\\. \"$\\x00]{1,63}")) {
            spec.get("database").refuse("database must be 1 to 63 characters, with no space and none of / \\ . \" $");
        }
        Connector.Login login =
                (USER.text(spec).isPresent() || PASSWORD.text(spec).isPresent())
                        ? new Connector.Login(
                                spec.get(USER.name()).text(),
                                new Secret(spec.get(PASSWORD.name()).text()))
                        : null;
        return new Connector.Mongo(new Secret(uri), database, login, ConnectionOptions.parse(spec));
    }

    @Override
    public Target target(String connector, boolean includeMetadata, Spec spec) {
        String collection = spec.get("collection").text();
        if (!collection.matches("[^$.\\x00][^$\\x00]*")
                || collection.startsWith("system.")
                || collection.getBytes(StandardCharsets.UTF_8).length > MAX_COLLECTION_BYTES) {
            spec.get("collection")
                    .refuse("collection must be at most " + MAX_COLLECTION_BYTES
                            + " bytes, hold no $, and start with neither a dot nor \"system.\"");
        }
        return new Target.Mongo(connector, includeMetadata, collection, TargetKind.keyFields(spec));
    }
}
