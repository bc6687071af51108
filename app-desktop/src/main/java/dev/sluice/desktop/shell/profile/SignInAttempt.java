package dev.sluice.desktop.shell.profile;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.SessionApi.SignedIn;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.domain.client.UnreachableException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One attempt to sign in. The password goes to the runtime and nowhere else. */
record SignInAttempt(
        String name,
        URI url,
        String user,
        String password,
        @Nullable String authority,
        boolean staySignedIn) {
    private static final System.Logger LOG = System.getLogger(SignInAttempt.class.getName());
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    /** No trusted authority signed the runtime's certificate. */
    static final class UntrustedCertificateException extends ApiException {
        final transient ServerCertificate certificate;

        UntrustedCertificateException(String message, ServerCertificate certificate) {
            super(ErrorCode.VALIDATION_ERROR, message);
            this.certificate = certificate;
        }
    }

    /** Parses an address as people type it. With no scheme it is HTTPS. */
    static Optional<URI> address(String typed) {
        String text = typed.strip().replaceFirst("/+$", "");
        try {
            return Optional.of(new URI(text.contains("://") ? text : "https://" + text))
                    .filter(url ->
                            url.getHost() != null && List.of("http", "https").contains(url.getScheme()))
                    .filter(url -> url.getPort() <= 65_535)
                    .filter(url -> url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** Whether others on the network could read what is sent to it. */
    static boolean isUnencrypted(URI url) {
        return url.getScheme().equals("http")
                && !LOOPBACK.matcher(url.getHost()).matches();
    }

    /** Blocks. Saves the profile if the runtime agrees, and revokes the token that it held before. */
    Profile signInAndSave(ProfileStore profiles) throws IOException {
        Path trusted = authority == null ? null : Files.writeString(Files.createTempFile("sluice-", ".pem"), authority);
        try (var api = new SluiceClient(url, () -> "", trusted)) {
            SignedIn answer = api.call(SessionApi.SIGN_IN, new SessionApi.SignIn(user, password, "Console", null));
            SessionApi.Identity who = answer.identity();
            var profile = new Profile(
                    ProfileStore.idOf(url, who.user()),
                    name.isEmpty() ? url.getHost() : name,
                    url.toString(),
                    who.user(),
                    authority,
                    who.roles(),
                    answer.token(),
                    staySignedIn);
            Optional<String> replaced = profiles.read(profile.id()).map(Profile::token);
            profiles.save(profile);
            replaced.ifPresent(token -> revoke(token, trusted));
            return profile;
        } catch (UnreachableException e) {
            throw new UnreachableException("Nothing answers as Sluice at " + url
                    + ". Check the address and the port, and whether it should start with "
                    + (url.getScheme().equals("http") ? "https://." : "http://."));
        } catch (ApiException e) {
            Optional<ServerCertificate> certificate = e.code() == ErrorCode.VALIDATION_ERROR
                    ? ServerCertificate.untrustedAt(
                            url, trusted == null ? List.of() : TrustedCertificates.read(trusted))
                    : Optional.empty();
            throw certificate.isPresent()
                    ? new UntrustedCertificateException(String.valueOf(e.getMessage()), certificate.get())
                    : e;
        } finally {
            if (trusted != null) {
                Files.deleteIfExists(trusted);
            }
        }
    }

    /** The new sign-in stands even if this fails. */
    private void revoke(String token, @Nullable Path trusted) {
        try (var api = new SluiceClient(url, () -> token, trusted)) {
            api.call(SessionApi.SIGN_OUT);
        } catch (ApiException e) {
            if (e.code() != ErrorCode.UNAUTHORIZED) {
                LOG.log(Level.WARNING, "Could not revoke the earlier token of " + this, e);
            }
        }
    }

    @Override
    public String toString() {
        return user + " at " + url;
    }
}
