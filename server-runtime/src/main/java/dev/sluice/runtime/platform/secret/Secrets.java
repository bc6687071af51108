package dev.sluice.runtime.platform.secret;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.settings.Settings;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The home's secrets. One that the settings do not give is generated on first use, under the home's lock. */
public final class Secrets {
    private static final int TOKEN_BYTES = 20;
    private static final int KEY_BYTES = 32;

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Home home;
    private final Settings.SharedSecrets configured;

    public Secrets(Home home) {
        this(home, Settings.defaults().secrets());
    }

    public Secrets(Home home, Settings.SharedSecrets configured) {
        this.home = home;
        this.configured = configured;
    }

    /** This many random bytes, in hexadecimal. They are fit for a secret. */
    public static String randomHex(int length) {
        var bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** A token from the settings is written to the home too, as commands look for it there. */
    public String adminToken() {
        if (configured.adminToken() != null) {
            PrivateFiles.write(home.adminTokenFile(), configured.adminToken().strip() + "\n");
        }
        return readOrGenerate(home.adminTokenFile(), TOKEN_BYTES);
    }

    /** Writes a new token to the home, and gives it. Empty if the settings give the token, as the next start would undo that. */
    public Optional<String> replaceAdminToken() {
        return configured.adminToken() == null
                ? Optional.of(generate(home.adminTokenFile(), TOKEN_BYTES))
                : Optional.empty();
    }

    public String webhookToken() {
        return configured.webhookToken() == null
                ? get("webhook-token")
                : configured.webhookToken().strip();
    }

    /** Returns the named secret. It is hexadecimal, so it needs no quoting in an address, a header or a shell. */
    public String get(String name) {
        return readOrGenerate(home.secrets().resolve(name), TOKEN_BYTES);
    }

    /** For a program that reads its secret from a file. */
    public Path file(String name) {
        get(name);
        return home.secrets().resolve(name);
    }

    /** A master key from the settings is never written to the home. */
    public Vault vault() {
        Path file = home.secrets().resolve("master-key");
        String key = configured.masterKey() == null
                ? readOrGenerate(file, KEY_BYTES)
                : configured.masterKey().strip();
        if (!key.matches("\\p{XDigit}{" + 2 * KEY_BYTES + "}")) {
            throw new SetupException(file + " is damaged. Restore it from a backup.");
        }
        return new Vault(HexFormat.of().parseHex(key));
    }

    private String readOrGenerate(Path file, int bytes) {
        return PrivateFiles.read(file)
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .orElseGet(() -> generate(file, bytes));
    }

    private static String generate(Path file, int bytes) {
        String text = randomHex(bytes);
        PrivateFiles.write(file, text + "\n");
        return text;
    }
}
