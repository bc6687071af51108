package dev.sluice.domain.home;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.client.UnreachableException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a runtime answers, and the token that its admin API takes.
 *
 * @param caFile a PEM file with the authorities to trust; null for those that Java trusts
 * @param tokenFile the file that the token came from, if it is a home's. A client reads it for each request, and so goes
 *     on when the token is replaced
 */
public record RuntimeAddress(
        URI url,
        String token,
        @Nullable Path caFile,
        @Nullable Path tokenFile) {
    public RuntimeAddress(URI url, String token, @Nullable Path caFile) {
        this(url, token, caFile, null);
    }

    public RuntimeAddress(URI url, String token) {
        this(url, token, null);
    }

    /**
     * From SLUICE_URL and SLUICE_TOKEN or a saved sign-in, else from the home. Ask again after a restart: the port may have changed.
     * Throws {@link UnreachableException} if the home's runtime is not running, and {@link ApiException} if a variable
     * is wrong.
     */
    public static RuntimeAddress find(Map<String, String> environment) {
        Home home = Home.of(environment);
        RuntimeAddress place = withoutToken(environment);
        String token = variable(environment, "SLUICE_TOKEN")
                .or(() -> saved(environment).map(SavedSignIn::token))
                .orElse(null);
        if (token == null) {
            Path file = tokenFileFor(place.url(), home);
            return new RuntimeAddress(place.url(), read(file), place.caFile(), file);
        }
        if (!token.chars().allMatch(c -> c > ' ' && c <= '~')) {
            throw ApiException.invalid("SLUICE_TOKEN is not a token. Use the adminToken of: sluice credentials");
        }
        return new RuntimeAddress(place.url(), token, place.caFile());
    }

    /** As {@link #find}, for signing in. */
    public static RuntimeAddress withoutToken(Map<String, String> environment) {
        return new RuntimeAddress(
                variable(environment, "SLUICE_URL")
                        .map(RuntimeAddress::parse)
                        .orElseGet(() -> urlOf(Home.of(environment))),
                "",
                variable(environment, "SLUICE_CA_FILE")
                        .or(() -> saved(environment).map(SavedSignIn::caFile))
                        .map(file -> Path.of(file).toAbsolutePath())
                        .orElse(null));
    }

    /** The caller closes the client. */
    public SluiceClient connect() {
        return new SluiceClient(url, () -> tokenFile == null ? token : read(tokenFile), caFile);
    }

    @Override
    public String toString() {
        return url.toString();
    }

    private static Optional<String> variable(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    private static Optional<SavedSignIn> saved(Map<String, String> environment) {
        return variable(environment, "SLUICE_URL").flatMap(url -> SavedSignIn.read(Home.of(environment), parse(url)));
    }

    private static URI parse(String text) {
        String wrong = "SLUICE_URL is not an address. Write it like http://127.0.0.1:5000.";
        try {
            URI url = new URI(text);
            if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
                throw ApiException.invalid(wrong);
            }
            return url;
        } catch (URISyntaxException e) {
            throw ApiException.invalid(wrong);
        }
    }

    private static URI urlOf(Home home) {
        PidFile pidFile = PidFile.read(home)
                .orElseThrow(() -> new UnreachableException(
                        "Sluice is not running in " + home.root() + ". Start it with: sluice serve"));
        String url = pidFile.url();
        if (url == null) {
            throw new UnreachableException("Sluice is starting or stopping. Try again in a moment.");
        }
        return URI.create(url);
    }

    /** The home's admin token, which is sent only to the home's own runtime. */
    private static Path tokenFileFor(URI url, Home home) {
        boolean own = PidFile.read(home)
                .map(PidFile::url)
                .map(URI::create)
                .filter(known -> known.getPort() == url.getPort()
                        && known.getHost().equals(url.getHost().replaceFirst("^localhost$", "127.0.0.1")))
                .isPresent();
        if (!own) {
            throw new ApiException(
                    ErrorCode.UNAUTHORIZED,
                    "SLUICE_URL is set and SLUICE_TOKEN is not. Sign in with `sluice login USER`, or set it to"
                            + " the adminToken that `sluice credentials` prints there.");
        }
        return home.adminTokenFile();
    }

    private static String read(Path tokenFile) {
        try {
            return Files.readString(tokenFile).strip();
        } catch (IOException e) {
            throw new ApiException(
                    ErrorCode.UNAUTHORIZED, tokenFile + " cannot be read. Run as its owner, or set SLUICE_TOKEN.");
        }
    }
}
