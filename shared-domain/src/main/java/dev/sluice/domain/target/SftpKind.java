package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares the connector to an SFTP server. */
public final class SftpKind implements ConnectorKind {
    public static final String HOST_KEY = "hostKey";
    private static final int SSH_PORT = 22;

    /** {@code hostKey} is the fingerprint of the server's key. Until it has been confirmed, nothing signs in. */
    public record SftpConnector(
            String host,
            int port,
            String user,
            @Nullable Secret password,
            @Nullable Secret privateKey,
            @Nullable Secret passphrase,
            @Nullable String hostKey,
            ConnectionOptions connection)
            implements Connector.Options {}

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.GIVES_FILES);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("host", "Host", Input.TEXT, "sftp.example.com").asLocation(),
                Setting.optional("port", "Port", Input.NUMBER, "22").asLocation(),
                Setting.required("user", "User", Input.TEXT, ""),
                PASSWORD,
                Setting.optional("privateKey", "Private key", Input.LONG_SECRET, "In place of a password"),
                Setting.optional("passphrase", "Passphrase of the key", Input.SECRET, ""),
                Setting.optional(HOST_KEY, "Host key", Input.TEXT, "Testing the connector shows it")
                        .asLocation(),
                ConnectionOptions.TIMEOUT);
    }

    @Override
    public SftpConnector connector(Spec spec) {
        if (!spec.get("password").isPresent() && !spec.get("privateKey").isPresent()) {
            spec.get("password").refuse("Give a password or a privateKey.");
        }
        String hostKey = spec.get(HOST_KEY).optionalText().orElse(null);
        if (hostKey != null && !hostKey.matches("SHA256:[A-Za-z0-9+/]{43}")) {
            spec.get(HOST_KEY)
                    .refuse("hostKey must be a fingerprint as ssh-keygen -l prints it: SHA256: and 43 characters.");
        }
        return new SftpConnector(
                spec.get("host").text(),
                spec.get("port")
                        .optional()
                        .map(port -> port.wholeNumber(1, Character.MAX_VALUE))
                        .orElse(SSH_PORT),
                spec.get("user").text(),
                secret(spec.get("password")),
                secret(spec.get("privateKey")),
                secret(spec.get("passphrase")),
                hostKey,
                ConnectionOptions.parse(spec));
    }

    private static @Nullable Secret secret(Spec spec) {
        return spec.optionalText().map(Secret::new).orElse(null);
    }
}
