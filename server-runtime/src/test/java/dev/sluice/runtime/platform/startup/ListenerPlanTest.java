package dev.sluice.runtime.platform.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.HttpListener;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the runtime would listen on. Nothing is served. */
class ListenerPlanTest {
    private static final Settings.Server EXPOSED = new Settings.Server("0.0.0.0", 0, null, null, false);

    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aNewHomeListensBeyondLoopbackWithoutTlsOnlyIfItIsTold() {
        open(new Settings.Server("127.0.0.1", 0, null, null, false));

        assertThatThrownBy(() -> open(EXPOSED))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("server.allowPlainHttp");
        assertThat(open(new Settings.Server("0.0.0.0", 0, null, null, true)).url())
                .startsWith("http://127.0.0.1:");
        assertThat(notices).isEmpty();
    }

    @Test
    void aHomeOfTheFirstReleaseIsRefusedTooAndKeepsItsFormat() {
        PrivateFiles.write(folder.resolve("format"), "1\n");
        PrivateFiles.write(folder.resolve("secrets/first-release"), "This home was upgraded from format 1.\n");

        assertThatThrownBy(() -> open(EXPOSED)).hasMessageContaining("set server.allowPlainHttp to true");
        assertThat(folder.resolve("format")).hasContent("1");
    }

    @Test
    void keysAreReadAsOpensslWritesThemAndAWrongOneIsNamed() throws Exception {
        SelfSignedCertificate rsa = SelfSignedCertificate.create(folder, "RSA");
        SelfSignedCertificate ec = SelfSignedCertificate.create(folder, "EC");

        for (SelfSignedCertificate pem : List.of(rsa, ec)) {
            Path older = SelfSignedCertificate.write(
                    folder.resolve("older.key"),
                    pem.key().getAlgorithm() + " PRIVATE KEY",
                    PrivateKeyInfo.getInstance(pem.key().getEncoded())
                            .getPrivateKey()
                            .getOctets());
            Files.writeString(
                    older,
                    "-----BEGIN DH PARAMETERS-----\nMAYCARcCAQU=\n-----END DH PARAMETERS-----\n"
                            + Files.readString(older));
            ListenerPlan plan = open(pem.certificateFile(), older);
            assertThat(plan.url())
                    .isEqualTo(
                            "https://localhost:" + plan.listeners().getFirst().port());
            assertThat(plan.listeners())
                    .filteredOn(listener -> listener.certificates() == null)
                    .extracting(HttpListener::host)
                    .containsExactly("127.0.0.1");
        }
        assertThatThrownBy(() -> open(rsa.certificateFile(), ec.keyFile())).hasMessageContaining("is not the key of");
        assertThatThrownBy(() -> open(rsa.certificateFile(), rsa.certificateFile()))
                .hasMessageContaining("holds no private key");
        assertThatThrownBy(() -> open(rsa.keyFile(), rsa.keyFile())).hasMessageContaining("holds no certificate");
    }

    private ListenerPlan open(Path certificate, Path key) {
        return open(new Settings.Server("0.0.0.0", 0, certificate.toString(), key.toString(), false));
    }

    private ListenerPlan open(Settings.Server server) {
        var home = new Home(folder, folder);
        HomeFormat.initialize(home);
        return ListenerPlan.of(home, server, new Ports(home, _ -> {}), notices::add);
    }
}
