package dev.sluice.domain.home;

import com.fasterxml.jackson.core.JacksonException;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code sluice login} keeps for one address, and sends to no other. It is never the password.
 *
 * @param caFile the authority that was trusted for the sign-in
 */
public record SavedSignIn(String token, @Nullable String caFile) {
    public static Path file(Home home, URI url) {
        return home.secrets()
                .resolve("sign-ins")
                .resolve(Digests.sha256(url.toString().replaceFirst("/+$", "")));
    }

    public static Optional<SavedSignIn> read(Home home, URI url) {
        Path file = file(home, url);
        try {
            return Optional.of(Json.MAPPER.readValue(Files.readAllBytes(file), SavedSignIn.class));
        } catch (NoSuchFileException | JacksonException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw ApiException.invalid(file + " cannot be read. Run as its owner, or set SLUICE_TOKEN.");
        }
    }

    @Override
    public String toString() {
        return "a sign-in";
    }
}
