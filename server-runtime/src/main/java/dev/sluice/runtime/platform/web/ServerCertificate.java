package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/**
 * The server's TLS certificate and key.
 *
 * @param names the host names and addresses that it is valid for, without wildcards
 */
public record ServerCertificate(SSLContext context, List<String> names, Instant expiresAt) {
    /** Both files are PEM, and the server's own certificate comes first. Throws a {@link SetupException}. */
    public static ServerCertificate read(Path certificateFile, Path keyFile) {
        List<Certificate> chain;
        try {
            chain = TrustedCertificates.read(certificateFile);
        } catch (ApiException e) {
            throw new SetupException("server.certificateFile: " + e.getMessage(), e);
        }
        var certificate = (X509Certificate) chain.getFirst();
        try {
            PrivateKey key = key(keyFile, certificate.getPublicKey());
            requirePair(key, certificate.getPublicKey());
            var none = new char[0];
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry("server", key, none, chain.toArray(Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, none);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return new ServerCertificate(
                    context, names(certificate), certificate.getNotAfter().toInstant());
        } catch (IOException e) {
            throw new SetupException(
                    "server.keyFile: " + keyFile + " cannot be read as PEM. Check its name and its permissions.", e);
        } catch (GeneralSecurityException e) {
            throw new SetupException(
                    "server.keyFile: " + keyFile + " is not the key of the first certificate in " + certificateFile
                            + ". Give the key that it was issued for, and put it before its authorities.",
                    e);
        }
    }

    /** Not bcpkix's {@code PEMParser}, which refuses a file that has DH parameters before its key. */
    private static PrivateKey key(Path file, PublicKey publicKey) throws IOException, GeneralSecurityException {
        try (var pem = new PemReader(Files.newBufferedReader(file, StandardCharsets.ISO_8859_1))) {
            for (PemObject part = pem.readPemObject(); part != null; part = pem.readPemObject()) {
                if (part.getType().matches("((RSA|EC) )?PRIVATE KEY")
                        && part.getHeaders().isEmpty()) {
                    return KeyFactory.getInstance(publicKey.getAlgorithm())
                            .generatePrivate(new PKCS8EncodedKeySpec(pkcs8(part, publicKey)));
                }
            }
        }
        throw new SetupException("server.keyFile: " + file + " holds no private key, or one with a passphrase."
                + " Write it without one: openssl pkey -in KEY -out NEW");
    }

    /** OpenSSL's traditional RSA and EC keys are the payload of PKCS #8, whose algorithm the certificate supplies. */
    private static byte[] pkcs8(PemObject key, PublicKey publicKey) throws IOException {
        return key.getType().equals("PRIVATE KEY")
                ? key.getContent()
                : new PrivateKeyInfo(
                                SubjectPublicKeyInfo.getInstance(publicKey.getEncoded())
                                        .getAlgorithm(),
                                ASN1Primitive.fromByteArray(key.getContent()))
                        .getEncoded();
    }

    /** With a key that does not match, the server would start, and then fail every handshake. */
    private static void requirePair(PrivateKey key, PublicKey publicKey) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(publicKey.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(publicKey);
        signature.update(publicKey.getEncoded());
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException("The key does not match the certificate");
        }
    }

    private static List<String> names(X509Certificate certificate) throws GeneralSecurityException {
        return Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                .filter(name -> name.getFirst() instanceof Integer kind
                        && (kind == GeneralName.dNSName || kind == GeneralName.iPAddress))
                .map(name -> String.valueOf(name.get(1)))
                .filter(name -> !name.contains("*"))
                .toList();
    }
}
