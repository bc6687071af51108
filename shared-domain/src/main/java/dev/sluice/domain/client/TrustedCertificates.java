package dev.sluice.domain.client;

import dev.sluice.domain.api.error.ApiException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** TLS that trusts the given certificate authorities in place of Java's own. Host names are still checked. */
public final class TrustedCertificates {
    private TrustedCertificates() {}

    /** The certificates of a PEM file, of which there is at least one. Throws an {@link ApiException}. */
    public static List<Certificate> read(Path file) {
        String none = file + " holds no certificate. Give a PEM file with a BEGIN CERTIFICATE line.";
        try (InputStream pem = Files.newInputStream(file)) {
            List<Certificate> found =
                    List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(pem));
            if (found.isEmpty()) {
                throw ApiException.invalid(none);
            }
            return found;
        } catch (CertificateException e) {
            throw ApiException.invalid(none);
        } catch (IOException e) {
            throw ApiException.invalid(file + " cannot be read. Check its name and its permissions.");
        }
    }

    /** With no authorities, those that Java trusts. */
    public static SSLContext sslContext(List<Certificate> authorities) {
        try {
            if (authorities.isEmpty()) {
                return SSLContext.getDefault();
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry("authority-" + store.size(), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("This JDK has no TLS", e);
        }
    }
}
