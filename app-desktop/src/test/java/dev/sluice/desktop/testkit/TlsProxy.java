package dev.sluice.desktop.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A proxy on loopback that puts TLS, with a certificate that it signed itself, in front of a runtime. */
public final class TlsProxy implements AutoCloseable {
    private static final String PASSWORD = "only-for-a-test";

    private final KeyStore keys;
    private final ServerSocket listener;
    private final AtomicLong bytesForwarded = new AtomicLong();

    public TlsProxy(URI runtime, Path folder) throws Exception {
        Path store = Files.createTempDirectory(folder, "tls").resolve("keys.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        keytool.addAll(List.of(
                "-genkeypair -alias front -keyalg EC -dname CN=team.test -ext san=ip:127.0.0.1".split(" ", -1)));
        keytool.addAll(List.of("-storepass", PASSWORD, "-keystore", store.toString()));
        assertThat(new ProcessBuilder(keytool)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(keys, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(identity.getKeyManagers(), null, null);
        listener = context.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Thread.ofVirtual().start(() -> accept(runtime));
    }

    public String authority() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    public byte[] certificate() throws Exception {
        return keys.getCertificate("front").getEncoded();
    }

    public String fingerprint() throws Exception {
        return HexFormat.ofDelimiter(":")
                .withUpperCase()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate()));
    }

    /** How many bytes have gone through, either way. */
    public long bytesForwarded() {
        return bytesForwarded.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept(URI runtime) {
        try {
            while (true) {
                Socket outer = listener.accept();
                var inner = new Socket(InetAddress.getByName(runtime.getHost()), runtime.getPort());
                Thread.ofVirtual().start(() -> pump(outer, inner));
                Thread.ofVirtual().start(() -> pump(inner, outer));
            }
        } catch (IOException e) {
            // The proxy has been closed.
        }
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[8192];
        try (from;
                to) {
            for (int read; (read = from.getInputStream().read(buffer)) > 0; ) {
                bytesForwarded.addAndGet(read);
                to.getOutputStream().write(buffer, 0, read);
            }
        } catch (IOException e) {
            // One end has left, or has refused the certificate.
        }
    }
}
