package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;

/**
 * How a connection is made.
 *
 * @param timeout how long the system may take to answer
 * @param authorities the certificates to trust; empty for those that Java trusts
 */
public record ConnectionOptions(Duration timeout, List<Certificate> authorities) {
    public static final ConnectionOptions DEFAULT = new ConnectionOptions(Duration.ofSeconds(30), List.of());

    static final Setting TIMEOUT = Setting.optional("timeoutSeconds", "Timeout in seconds", Input.NUMBER, "30");
    static final Setting AUTHORITY = Setting.optional(
            "caCertificate", "CA certificate", Input.LONG_TEXT, "In PEM form, for a private authority");

    private static final int MAX_SECONDS = 3600;

    static ConnectionOptions parse(Spec connector) {
        return new ConnectionOptions(
                connector
                        .get(TIMEOUT.name())
                        .optional()
                        .map(seconds -> Duration.ofSeconds(seconds.wholeNumber(1, MAX_SECONDS)))
                        .orElse(DEFAULT.timeout),
                connector
                        .get(AUTHORITY.name())
                        .optional()
                        .map(ConnectionOptions::certificates)
                        .orElse(List.of()));
    }

    private static List<Certificate> certificates(Spec pem) {
        List<Certificate> found;
        try {
            found = List.copyOf(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.text().getBytes(StandardCharsets.UTF_8))));
        } catch (CertificateException e) {
            found = List.of();
        }
        if (found.isEmpty()) {
            pem.refuse("caCertificate must hold certificates in PEM form, from -----BEGIN CERTIFICATE----- on.");
        }
        return found;
    }
}
