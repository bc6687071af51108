package dev.sluice.desktop.shell.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.TlsProxy;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.client.UnreachableException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ProfilesTest {
    @TempDir
    Path folder;

    @Test
    void aCertificateIsTrustedOnlyByChoiceAndTheProfileOutlivesTheWindowWithoutItsPassword() throws Exception {
        var organisation = new ConsoleOrganisation(folder);
        String user = organisation.add("analyst", Role.ANALYST);
        try (var proxy = new TlsProxy(organisation.runtime.url(), folder)) {
            try (ConsoleDriver console = organisation.console()) {
                ConsoleOrganisation.fillIn(console, proxy.authority(), user, "not the password");
                console.click("Sign in");
                console.sees("No authority that you trust", "Your password was not sent");
                console.snapshot("connect");
                console.click("Inspect it…");
                console.sees(
                        "CN=team.test",
                        proxy.fingerprint().substring(0, 47),
                        proxy.fingerprint().substring(48));
                console.snapshot("connect-certificate");
                assertThat(proxy.bytesForwarded()).isZero();
                console.click("Trust this certificate");
                console.sees("The name or the password is wrong");
                console.type("Password", ConsoleOrganisation.PASSWORD);
                console.press(KeyCode.ENTER);
                console.sees("Team\n" + user, "Connected to " + proxy.authority() + " over TLS");
            }
            assertThat(stored(organisation))
                    .doesNotContain(ConsoleOrganisation.PASSWORD)
                    .contains("\"token\"");

            try (ConsoleDriver console = organisation.console()) {
                console.sees("Team\n" + user, "over TLS", "Team prices");
                ConsoleOrganisation.choose(console, "This computer");
                console.sees("This computer\nOwner", "Not connected");
                console.seesNo("Team prices");
                ConsoleOrganisation.choose(console, "Team · " + user);
                console.sees("Team prices");

                ConsoleOrganisation.choose(console, "Sign out");
                console.sees("You are signed out of Team");
                console.seesNo("Team prices");
                console.snapshot("signed-out");
                assertThat(tokens(organisation, user)).isEmpty();
                assertThat(stored(organisation)).doesNotContain("\"token\"");

                ConsoleOrganisation.choose(console, "Forget this connection…");
                console.click("Forget it");
                console.sees("This computer\nOwner");
                assertThat(new ProfileStore(organisation.consoleFolder()).all()).isEmpty();
            }

            try (ConsoleDriver console = organisation.console()) {
                console.choosers()
                        .answerWith(Files.writeString(
                                folder.resolve("ca.pem"),
                                "-----BEGIN CERTIFICATE-----\n"
                                        + Base64.getMimeEncoder().encodeToString(proxy.certificate())
                                        + "\n-----END CERTIFICATE-----\n"));
                ConsoleOrganisation.fillIn(console, "https://" + proxy.authority(), user, ConsoleOrganisation.PASSWORD);
                console.click("Trust a private CA…");
                console.sees("Trusts the certificate you chose");
                console.click("Stay signed in on this computer");
                console.click("Sign in");
                console.sees("over TLS");
                assertThat(stored(organisation)).doesNotContain("\"token\"");
            }
        }
    }

    @Test
    void aTokenRevokedDuringAnEditLeadsToASignInAndTheEditIsKept() throws IOException {
        var organisation = new ConsoleOrganisation(folder);
        String user = organisation.add("analyst", Role.ANALYST);
        organisation.loadAsOwner(organisation.file("april.csv", "ALDR,n/a"));
        try (ConsoleDriver console = organisation.consoleOf(user)) {
            console.go(Place.of(Section.FAILURES, organisation.prices));
            console.click("Edit and replay");
            console.type("close", "42.5");
            console.sees("This record would pass.");

            tokens(organisation, user)
                    .forEach(token ->
                            organisation.runtime.api().call(SessionApi.REVOKE, new SessionApi.OfToken(token.id())));
            console.sees("Sign in to Team", "has expired or was revoked", "Your sign-in has ended");
            console.snapshot("sign-in-again");
            console.click("Cancel");
            console.seesNo("Sign in to Team");
            console.click("Replay this record");
            console.type("Password", ConsoleOrganisation.PASSWORD);
            console.click("Sign in");
            console.seesNo("Your edits and uploads wait");

            console.click("Replay this record");
            console.eventually(() -> assertThat(organisation.delivered()).containsExactly("ALDR"));

            ConsoleOrganisation.choose(console, "Change my password…");
            console.type("Current password", ConsoleOrganisation.PASSWORD);
            console.type("New password", "a much longer secret");
            console.type("New password, again", "a much longer secret");
            console.click("Change password");
            console.sees("Your password is changed.");
            try (var anyone = new SluiceClient(organisation.runtime.url(), "")) {
                assertThat(anyone.call(
                                        SessionApi.SIGN_IN,
                                        new SessionApi.SignIn(user, "a much longer secret", null, null))
                                .identity()
                                .user())
                        .isEqualTo(user);
            }
        }
    }

    @Test
    void editingAConnectionRevokesTheTokenThatItReplaces() {
        var organisation = new ConsoleOrganisation(folder);
        String user = organisation.add("analyst", Role.ANALYST);
        try (ConsoleDriver console = organisation.consoleOf(user)) {
            String first = tokens(organisation, user).getFirst().id();

            ConsoleOrganisation.choose(console, "Edit this connection…");
            console.type("Password", ConsoleOrganisation.PASSWORD);
            console.type("Name in the console", "Renamed");
            console.click("Sign in");

            console.sees("Renamed\n" + user, "Team prices");
            assertThat(tokens(organisation, user))
                    .extracting(SessionApi.TokenInfo::id)
                    .hasSize(1)
                    .doesNotContain(first);
        }
    }

    @Test
    void theRefusalOfAReplacedTokenLeavesItsSuccessorSignedIn() throws IOException {
        var profiles = new ProfileStore(folder);
        var old = new Profile("id", "Team", "https://team.test", "analyst", null, Map.of(), "old", true);
        var session = new ProfileSession(profiles, old);
        profiles.save(old.withToken("new"));

        assertThat(session.tokenRefused("old")).isInstanceOf(UnreachableException.class);
        assertThat(profiles.all()).containsExactly(old.withToken("new"));
        assertThat(session.address().token()).isEqualTo("new");

        assertThat(session.tokenRefused("new")).isInstanceOf(UnreachableException.class);
        assertThat(session.isSignedIn()).isFalse();
    }

    @Test
    void anAddressDefaultsToHttpsAndPlainHttpCountsAsUnencryptedBeyondLoopback() {
        assertThat(SignInAttempt.address(" team.test:5000/ ")).contains(URI.create("https://team.test:5000"));
        assertThat(Stream.of("", "ftp://team.test", "https://me:secret@team.test", "two words", "team.test:99999"))
                .allMatch(text -> SignInAttempt.address(text).isEmpty());
        assertThat(Stream.of(
                                "http://team.test",
                                "http://127.0.0.1.team.test",
                                "http://localhost:1",
                                "http://[::1]",
                                "https://team.test")
                        .map(URI::create)
                        .map(SignInAttempt::isUnencrypted))
                .containsExactly(true, true, false, false, false);
    }

    private static List<SessionApi.TokenInfo> tokens(ConsoleOrganisation organisation, String user) {
        return organisation
                .runtime
                .api()
                .call(SessionApi.TOKENS, new SessionApi.OfHolder(user))
                .tokens();
    }

    /** The text of every file that the console has written. It also checks that only their owner can read them. */
    private static String stored(ConsoleOrganisation organisation) throws IOException {
        var text = new StringBuilder();
        try (Stream<Path> paths = Files.walk(organisation.consoleFolder())) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }
}
