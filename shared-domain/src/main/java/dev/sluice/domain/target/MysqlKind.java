package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Declares the connector to a MySQL or MariaDB database, which only sources use. */
public final class MysqlKind implements ConnectorKind {
    private static final String EXAMPLE = "mysql://host:3306/database?sslmode=require";
    // Only these parameters are allowed, because the driver has others that load classes and read files.
    private static final List<String> OPTIONS = List.of("user", "password", "sslmode", "sslMode", "ssl-mode");

    /** {@code addresses} are hosts, each perhaps with a port, in the order in which they are tried. */
    public record MysqlConnector(
            List<String> addresses, String database, TlsMode tls, Connector.Login login, ConnectionOptions connection)
            implements Connector.Options {
        public List<String> hosts() {
            return DatabaseUrl.hosts(String.join(",", addresses));
        }
    }

    /** The meanings are those of PostgreSQL's {@code sslmode}. MySQL's and MariaDB's words for them are taken too. */
    public enum TlsMode {
        DISABLE,
        PREFER,
        REQUIRE,
        VERIFY_CA,
        VERIFY_FULL
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.GIVES_TABLES);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("url", "URL", Input.ADDRESS, EXAMPLE).asLocation(),
                USER,
                PASSWORD,
                ConnectionOptions.AUTHORITY,
                ConnectionOptions.TIMEOUT);
    }

    @Override
    public MysqlConnector connector(Spec spec) {
        DatabaseUrl url = DatabaseUrl.parse(spec, "mysql|mariadb", EXAMPLE, OPTIONS);
        ConnectionOptions connection = ConnectionOptions.parse(spec);
        List<TlsMode> given = Stream.of("sslmode", "sslMode", "ssl-mode")
                .map(url.parameters()::get)
                .filter(Objects::nonNull)
                .map(word -> tlsMode(word, spec.get("url")))
                .toList();
        boolean hasAuthority = !connection.authorities().isEmpty();
        TlsMode tls =
                given.stream().max(TlsMode::compareTo).orElse(hasAuthority ? TlsMode.VERIFY_FULL : TlsMode.PREFER);
        if (hasAuthority && tls.compareTo(TlsMode.VERIFY_CA) < 0) {
            spec.get("url").refuse("With a caCertificate, sslmode must be verify-ca or verify-full, or be left out.");
        }
        return new MysqlConnector(
                List.of(url.addresses().split(",", -1)),
                DatabaseUrl.decode(url.database()),
                tls,
                url.login(),
                connection);
    }

    private static TlsMode tlsMode(String word, Spec url) {
        return switch (word.toLowerCase(Locale.ROOT).replace('_', '-')) {
            case "disable", "disabled" -> TlsMode.DISABLE;
            case "prefer", "preferred" -> TlsMode.PREFER;
            case "require", "required", "trust" -> TlsMode.REQUIRE;
            case "verify-ca" -> TlsMode.VERIFY_CA;
            case "verify-full", "verify-identity" -> TlsMode.VERIFY_FULL;
            default -> {
                url.refuse("sslmode must be disable, prefer, require, verify-ca or verify-full.");
                yield TlsMode.VERIFY_FULL;
            }
        };
    }
}
