package dev.sluice.desktop.shell.profile;

import dev.sluice.domain.client.TrustedCertificates;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** A certificate that a runtime shows, for a person to judge. {@code fingerprint} is its SHA-256, as OpenSSL prints it. */
record ServerCertificate(String subject, String issuer, Instant until, String fingerprint, String pem) {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int HTTPS_PORT = 443;

    /** Empty if the certificate is trusted or cannot be fetched. It blocks, and sends nothing but a handshake. */
    static Optional<ServerCertificate> untrustedAt(URI url, List<Certificate> authorities) {
        if (!"https".equals(url.getScheme())) {
            return Optional.empty();
        }
        var recorder = new RecordingTrustManager();
        try {
            SSLContext recording = SSLContext.getInstance("TLS");
            recording.init(null, new TrustManager[] {recorder}, null);
            if (!handshake(url, TrustedCertificates.sslContext(authorities))) {
                handshake(url, recording);
            }
            return recorder.certificate == null ? Optional.empty() : Optional.of(of(recorder.certificate));
        } catch (IOException | GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    static String pem(List<Certificate> certificates) throws CertificateException {
        var text = new StringBuilder();
        for (Certificate certificate : certificates) {
            text.append("-----BEGIN CERTIFICATE-----\n")
                    .append(Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded()))
                    .append("\n-----END CERTIFICATE-----\n");
        }
        return text.toString();
    }

    private static ServerCertificate of(X509Certificate certificate) throws GeneralSecurityException {
        return new ServerCertificate(
                certificate.getSubjectX500Principal().getName(),
                certificate.getIssuerX500Principal().getName(),
                certificate.getNotAfter().toInstant(),
                HexFormat.ofDelimiter(":")
                        .withUpperCase()
                        .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded())),
                pem(List.of(certificate)));
    }

    private static boolean handshake(URI url, SSLContext context) throws IOException {
        try (var socket = (SSLSocket) context.getSocketFactory().createSocket()) {
            socket.connect(
                    new InetSocketAddress(url.getHost(), url.getPort() < 0 ? HTTPS_PORT : url.getPort()),
                    TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.startHandshake();
            return true;
        } catch (SSLHandshakeException e) {
            return false;
        }
    }

    /** Records the server's certificate, and then refuses it. */
    private static final class RecordingTrustManager implements X509TrustManager {
        private @Nullable X509Certificate certificate;

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            certificate = chain[0];
            throw new CertificateException("Only looking");
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            throw new CertificateException("Not a server");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
