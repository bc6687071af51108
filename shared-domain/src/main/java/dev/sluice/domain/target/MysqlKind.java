package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Declares the connector to a MySQL or MariaDB database, which only sources use. */
public final class MysqlKind implements ConnectorKind {
    private static final String EXAMPLE = "mysql://host:3306/database";
    private static final Pattern URL = Pattern.compile("(?:jdbc:)?(?:mysql|mariadb)://([\\w.:\\[\\]-]+)/([^?\\s]+)");

    /** {@code address} is the host, perhaps with a port. */
    public record MysqlConnector(String address, String database, Connector.Login login, ConnectionOptions connection)
            implements Connector.Options {}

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
                ConnectionOptions.TIMEOUT);
    }

    @Override
    public MysqlConnector connector(Spec spec) {
        Matcher parts = URL.matcher(spec.get("url").text());
        boolean formed = parts.matches();
        if (!formed) {
            spec.get("url").refuse("url must look like " + EXAMPLE + ".");
        }
        return new MysqlConnector(
                formed ? parts.group(1) : "",
                formed ? parts.group(2) : "",
                new Connector.Login(
                        spec.get(USER.name()).text(),
                        new Secret(PASSWORD.text(spec).orElse(""))),
                ConnectionOptions.parse(spec));
    }
}
