package dev.sluice.runtime.source.sftp;

import dev.sluice.domain.target.Secret;
import dev.sluice.runtime.source.spi.PullException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Base64;
import java.util.stream.Collectors;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.jspecify.annotations.Nullable;

/** Reads a connector's private key, in the forms that {@code ssh-keygen} writes. */
final class PrivateKeyReader {
    private PrivateKeyReader() {}

    /** {@code name} is the connector's, for messages. */
    static KeyPair read(String name, Secret key, @Nullable Secret passphrase) throws PullException {
        String text = key.value().lines().map(String::strip).collect(Collectors.joining("\n"));
        String subject = "The privateKey of the connector " + name;
        try {
            if (text.contains("BEGIN ENCRYPTED PRIVATE KEY")) {
                text = decryptPkcs8(text, passphrase == null ? "" : passphrase.value());
            }
            Iterable<KeyPair> pairs = SecurityUtils.loadKeyPairIdentities(
                    null,
                    NamedResource.ofName("privateKey"),
                    new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
                    passphrase == null ? FilePasswordProvider.EMPTY : FilePasswordProvider.of(passphrase.value()));
            if (pairs != null && pairs.iterator().hasNext()) {
                return pairs.iterator().next();
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // The cause is dropped, because it may quote the key.
            throw new PullException(subject + " could not be opened. Check that it is whole, and "
                    + (passphrase == null ? "give its passphrase if it has one." : "that the passphrase is right."));
        }
        throw new PullException(subject + " is not a private key as ssh-keygen writes it. Give the file's whole text,"
                + " from -----BEGIN on, and not the .pub file. PuTTYgen exports a .ppk file as an OpenSSH key.");
    }

    /** The SSH library needs a further library for this form alone. */
    private static String decryptPkcs8(String pem, String passphrase) throws IOException, GeneralSecurityException {
        var locked =
                new EncryptedPrivateKeyInfo(Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", "")));
        byte[] key = locked.getKeySpec(SecretKeyFactory.getInstance(locked.getAlgName())
                        .generateSecret(new PBEKeySpec(passphrase.toCharArray())))
                .getEncoded();
        String label = "PRIVATE KEY-----\n";
        return "-----BEGIN " + label + Base64.getEncoder().encodeToString(key) + "\n-----END " + label;
    }
}
