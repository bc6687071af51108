package dev.sluice.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A private certificate authority, with one certificate for a server and one for a client, as PEM files. */
final class TestCertificateAuthority {
    static final String SERVER_NAME = "temporal.sluice.test";
    private static final String PASSWORD = "changeit";

    private final Path folder;

    TestCertificateAuthority(Path folder) throws IOException, GeneralSecurityException {
        this.folder = folder;
        issue("ca", "-ext", "bc:c");
        issue("server", "-signer", "ca", "-ext", "san=dns:" + SERVER_NAME);
        issue("client", "-signer", "ca");
    }

    /** Of {@code ca}, {@code server} or {@code client}. */
    Path certificate(String holder) {
        return folder.resolve(holder + ".pem");
    }

    Path key(String holder) {
        return folder.resolve(holder + ".key");
    }

    private void issue(String holder, String... options) throws IOException, GeneralSecurityException {
        Path store = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                holder,
                "-dname",
                "CN=" + holder,
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD));
        command.addAll(List.of(options));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(keytool.onExit().join().exitValue()).as(output).isZero();

        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        write(certificate(holder), "CERTIFICATE", keys.getCertificate(holder).getEncoded());
        write(
                key(holder),
                "PRIVATE KEY",
                keys.getKey(holder, PASSWORD.toCharArray()).getEncoded());
    }

    private static void write(Path file, String kind, byte[] content) throws IOException {
        Files.writeString(
                file,
                "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                        + kind + "-----\n");
    }
}
