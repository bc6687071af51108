package dev.sluice.runtime.source.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.SftpKind;
import dev.sluice.domain.target.SftpKind.SftpConnector;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.source.watch.FilePullContract;
import dev.sluice.runtime.source.watch.RecordingPull;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.OpenSshServer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TcpProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SftpDriverTest extends FilePullContract<SftpConnector> {
    private static final OpenSshServer SERVER = new OpenSshServer();

    @AfterAll
    static void stopServer() {
        SERVER.close();
    }

    @Override
    protected SftpDriver newDriver(InstantSource clock) {
        return new SftpDriver(database, clock);
    }

    @Override
    protected SftpConnector newConnector() {
        return with();
    }

    @Override
    protected Path newFolder() throws IOException {
        return SERVER.newFolder();
    }

    @Test
    void keysWorkAsSshKeygenWritesThem() throws Exception {
        for (String options : List.of(
                "-t ed25519", "-t ecdsa -b 384", "-t rsa -b 2048", "-t rsa -b 2048 -m PEM", "-t ecdsa -m PKCS8")) {
            String open = SERVER.newKey((options + " -N ").split(" ", -1));
            assertThat(check(with("privateKey", open.replace("\n", "\r\n  "))).message())
                    .as(options)
                    .startsWith("Signed in");
            String locked = SERVER.newKey((options + " -a 2 -N phräse").split(" ", -1));
            assertThat(check(with("privateKey", locked, "passphrase", "phräse")).message())
                    .as("%s with a passphrase", options)
                    .startsWith("Signed in");
            assertThat(check(with("privateKey", locked)).message()).as(options).contains("give its passphrase");
            assertThat(check(with("privateKey", locked, "passphrase", "wrong")).message())
                    .as(options)
                    .contains("that the passphrase is right");
        }
        assertThat(check(with("privateKey", "ssh-ed25519 AAAA")).message()).contains("not the .pub file");
        assertThat(check(with("user", "stranger")).message()).contains("refused the user stranger");
    }

    @Test
    void anyOfTheServersKeysCanBePinnedAndAnotherIsRefused() throws Exception {
        var offer = new Finding.Offer("hostKey", SERVER.hostKey("ed25519"));
        assertThat(check(with("hostKey", null)).offer()).isEqualTo(offer);
        for (String type : OpenSshServer.HOST_KEY_TYPES) {
            assertThat(check(with("hostKey", SERVER.hostKey(type))).message())
                    .as(type)
                    .startsWith("Signed in");
        }

        connector = with("hostKey", "SHA256:" + "A".repeat(43));
        assertThat(check(connector).offer()).isEqualTo(offer);
        assertThatThrownBy(this::pull)
                .hasMessageContainingAll("The host key has changed", offer.value(), connector.hostKey());
    }

    /** OpenSSH checks passwords only for the system's users, so this server is Apache MINA's. */
    @Test
    void aPasswordIsSentOnlyToAServerWhoseKeyIsConfirmed() throws Exception {
        List<String> received = new CopyOnWriteArrayList<>();
        try (SshServer server = SshServer.setUpDefaultServer()) {
            server.setHost(Ports.LOOPBACK);
            server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
            server.setPasswordAuthenticator((_, password, _) -> received.add(password) && password.equals("pässword"));
            server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
            server.start();
            int port = server.getPort();

            Finding first = check(with("port", port, "privateKey", null, "password", "pässword", "hostKey", null));
            Finding other = check(with("port", port, "privateKey", null, "password", "pässword"));
            assertThat(other.offer()).isEqualTo(first.offer());
            assertThat(received).isEmpty();

            String hostKey = first.offer().value();
            assertThat(check(with("port", port, "privateKey", null, "password", "guess", "hostKey", hostKey))
                            .message())
                    .contains("refused the user", "password")
                    .doesNotContain("guess");
            connector = with("port", port, "privateKey", null, "password", "pässword", "hostKey", hostKey);
            put("a.csv", "1");
            assertThat(settle().committed).containsExactly("a.csv=1");

            server.setUserAuthFactories(List.of(UserAuthKeyboardInteractiveFactory.INSTANCE));
            assertThat(check(connector).message()).startsWith("Signed in");
        }
    }

    @Test
    void whatCannotBeReadIsReportedAndStopsNothingElse() throws Exception {
        Path locked = Files.setPosixFilePermissions(put("a.csv", "1"), Set.of());
        put("b.csv", "2");
        RecordingPull pull = newPull();
        assertThatThrownBy(() -> settle(pull))
                .hasMessageStartingWith(locked + " could not be read. Permission was denied.");
        assertThat(pull.committed).containsExactly("b.csv=2");

        OpenSshServer.openToAll(locked);
        Path closed = Files.setPosixFilePermissions(put("sub/c.csv", "3").getParent(), Set.of());
        RecordingPull next = newPull();
        assertThatThrownBy(() -> run(next)).hasMessageStartingWith(closed + " could not be read.");
        assertThat(next.committed).containsExactly("a.csv=1");

        OpenSshServer.openToAll(closed);
        assertThat(settle().committed).containsExactly("sub/c.csv=3");
    }

    @Test
    void aBrokenTransferIsResumedOrRepeatedAndNeverHalfLoaded() throws Exception {
        String rows = IntStream.range(0, 1_500_000).mapToObj(String::valueOf).collect(Collectors.joining("\n"));
        put("a.csv", "1");
        put("big.csv", rows);
        RecordingPull killed = newPull();
        killed.afterWrite = size -> {
            if (size > 1) {
                SERVER.kill();
            }
        };
        try {
            assertThatThrownBy(() -> settle(killed)).hasMessageContaining("Check that the server is running");
        } finally {
            SERVER.start();
        }
        assertThat(killed.committed).containsExactly("a.csv=1");
        assertThat(killed.objects()).isOne();

        try (var proxy = new TcpProxy(SERVER.port())) {
            connector = with("port", proxy.port());
            var cuts = new AtomicInteger();
            RecordingPull resumed = newPull();
            resumed.afterWrite = size -> {
                if (size > cuts.get() * 4_000_000) {
                    cuts.incrementAndGet();
                    Uncheck.run(() -> {
                        proxy.down(true);
                        proxy.down(false);
                    });
                }
            };
            assertThat(settle(resumed).committed.equals(List.of("big.csv=" + rows)))
                    .isTrue();
            assertThat(cuts).hasValue(3);
        }
    }

    @Test
    void aSilentServerEndsInATimeoutOrAnInterrupt() throws Exception {
        try (var proxy = new TcpProxy(SERVER.port())) {
            CountDownLatch reached = proxy.fallSilent();
            connector = with("port", proxy.port(), "timeoutSeconds", 3600);
            var pull = new FutureTask<>(this::pull);
            Thread thread = Thread.ofPlatform().start(pull);
            reached.await();
            thread.interrupt();
            assertThatThrownBy(pull::get).hasCauseInstanceOf(InterruptedException.class);

            connector = with("port", proxy.port(), "timeoutSeconds", 1);
            assertThatThrownBy(this::pull).hasMessageContaining("did not answer within 1 s");
        }
    }

    @Test
    void aRuntimeWaitsForAFileThatWasJustWrittenLoadsItAndMovesIt() throws Exception {
        var project = new FileProject(SharedRuntime.get())
                .deliverTo(
                        Json.text(Map.of("partner", SERVER.connector())),
                        "{\"connector\": \"local-mongodb\", \"collection\": \"rows\"}");
        String name = "März 2026: a?b.pipeline.CSV";
        Files.writeString(folder.resolve(name), FileProject.csv(1, 3));
        project.define(FileProject.TYPED + """
                , "sources": {"nightly": {"connector": "partner", "path": "%s", "pattern": "*.csv",
                  "afterwards": "move", "stillFor": "3s", "every": "9999h"}}
                """.formatted(folder.getFileName()));

        Cli pull = project.runtime()
                .cli("sources", "pull", "--pipeline", project.pipeline().toString(), "--wait");

        assertThat(pull.exitCode()).as("%s", pull).isZero();
        assertThat(project.numbers()).containsExactly(1, 2, 3);
        assertThat(project.receipts()).hasSize(1);
        assertThat(folder.resolve("done").resolve(name)).exists();
    }

    private Finding check(SftpConnector settings) throws InterruptedException {
        return driver.check("partner", settings, List.of()).getFirst();
    }

    /** The server's connector, with these names and values in place of its own. Null leaves a setting out. */
    private static SftpConnector with(Object... changes) {
        Map<String, Object> settings = new HashMap<>(SERVER.connector());
        for (int at = 0; at < changes.length; at += 2) {
            settings.put((String) changes[at], changes[at + 1]);
        }
        settings.values().removeIf(Objects::isNull);
        return Spec.read(Json.tree(settings), "The connector", new SftpKind()::connector);
    }
}
