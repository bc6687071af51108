package dev.sluice.runtime.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.util.Base64;

/** A certificate that is its own authority, and its key. */
public record SelfSignedCertificate(Path certificateFile, Path keyFile, PrivateKey key) {
    private static final String SECRET = "changeit";

    /** {@code algorithm} is RSA or EC. The certificate is for {@code localhost} alone. */
    public static SelfSignedCertificate create(Path folder, String algorithm)
            throws IOException, InterruptedException, GeneralSecurityException {
        Path file = folder.resolve(algorithm + ".p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "own",
                        "-keyalg",
                        algorithm,
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=dns:localhost",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        SECRET)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), SECRET.toCharArray());
        var key = (PrivateKey) store.getKey("own", SECRET.toCharArray());
        return new SelfSignedCertificate(
                write(
                        folder.resolve(algorithm + ".crt"),
                        "CERTIFICATE",
                        store.getCertificate("own").getEncoded()),
                write(folder.resolve(algorithm + ".key"), "PRIVATE KEY", key.getEncoded()),
                key);
    }

    public static Path write(Path file, String type, byte[] content) throws IOException {
        return Files.writeString(
                file,
                "-----BEGIN " + type + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                        + type + "-----\n");
    }
}
