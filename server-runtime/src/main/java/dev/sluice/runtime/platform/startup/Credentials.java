package dev.sluice.runtime.platform.startup;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.queue.QueueAccess;
import dev.sluice.runtime.platform.store.StoreAccess;
import java.nio.file.Path;
import java.util.Optional;

/** The addresses and secrets by which other programs reach a runtime and its services. Saved at each start. */
public record Credentials(
        String url,
        String adminToken,
        String mongoUri,
        String temporalAddress,
        String webhookToken,
        QueueAccess activemq,
        StoreAccess s3) {

    /** The credentials of the home's last start; empty if there was none. */
    public static Optional<Credentials> of(Home home) {
        return PrivateFiles.read(file(home)).map(text -> Json.read(text, Credentials.class));
    }

    public Credentials withAdminToken(String token) {
        return new Credentials(url, token, mongoUri, temporalAddress, webhookToken, activemq, s3);
    }

    public void writeTo(Home home) {
        PrivateFiles.write(file(home), Json.text(this));
    }

    @Override
    public String toString() {
        return url;
    }

    private static Path file(Home home) {
        return home.secrets().resolve("credentials.json");
    }
}
