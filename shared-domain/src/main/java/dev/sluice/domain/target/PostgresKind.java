package dev.sluice.domain.target;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares the target that writes to a PostgreSQL table. */
public final class PostgresKind implements TargetKind {
    private static final String EXAMPLE = "postgresql://host:5432/database?sslmode=require";
    // Only these parameters are allowed, because the driver has others that load classes and write files.
    private static final List<String> OPTIONS = List.of(
            "user", "password", "ssl", "sslmode", "sslrootcert", "currentSchema", "targetServerType", "channelBinding");
    private static final int MAX_NAME_BYTES = 63;

    /**
     * A PostgreSQL database.
     *
     * @param url a JDBC URL with no parameters
     * @param parameters the driver's parameters that the configured URL had
     */
    public record PostgresConnector(
            String url, Map<String, String> parameters, Connector.Login login, ConnectionOptions connection)
            implements Connector.Options {
        public List<String> hosts() {
            return DatabaseUrl.hosts(url.replaceFirst("(?s)^.*?//([^/]*).*", "$1"));
        }
    }

    /** {@code schema} is null for the connection's current schema. {@code keyFields} are top-level fields. */
    public record PostgresTarget(@Nullable String schema, String table, List<String> keyFields)
            implements Target.Options {
        @Override
        public List<FieldKey> keys() {
            return keyFields.stream().map(FieldKey::named).toList();
        }
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.IGNORES_REPEATS, Capability.UNDO, Capability.ADDS_COLUMNS, Capability.GIVES_TABLES);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("url", "URL", Input.ADDRESS, EXAMPLE).asLocation(),
                USER,
                PASSWORD,
                ConnectionOptions.TIMEOUT);
    }

    @Override
    public List<Setting> targetSettings() {
        return List.of(Setting.required("table", "Table", Input.TEXT, "prices, or markets.prices"), KEY_FIELDS);
    }

    @Override
    public PostgresConnector connector(Spec spec) {
        DatabaseUrl url = DatabaseUrl.parse(spec, "postgres|postgresql", EXAMPLE, OPTIONS);
        return new PostgresConnector(
                "jdbc:postgresql://" + url.addresses() + "/" + url.database(),
                url.parameters(),
                url.login(),
                ConnectionOptions.parse(spec));
    }

    @Override
    public PostgresTarget target(Spec spec) {
        List<String> names = List.of(spec.get("table").text().split("\\.", 2));
        if (names.stream()
                .anyMatch(name ->
                        !name.matches("[^\\x00]+") || name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES)) {
            spec.get("table")
                    .refuse("table must be a name, or a schema, a dot and a name, each of 1 to " + MAX_NAME_BYTES
                            + " bytes.");
        }
        List<FieldKey> keys = TargetKind.keyFields(spec);
        if (keys.stream().anyMatch(key -> key.topLevelName().isEmpty())) {
            spec.get(KEY_FIELDS.name()).refuse("A table's key is made of columns. Name top-level fields.");
        }
        return new PostgresTarget(
                names.size() == 2 ? names.getFirst() : null,
                names.getLast(),
                keys.stream().map(FieldKey::firstName).toList());
    }
}
