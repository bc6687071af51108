package dev.sluice.runtime.platform.secret;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Encrypts what is stored but must stay secret: AES-GCM under the home's master key. Thread-safe. */
public final class Vault {
    private static final String VERSION = "v1:";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecretKeySpec key;
    private final SecureRandom random = new SecureRandom();

    /** {@code masterKey} is 32 random bytes. */
    public Vault(byte[] masterKey) {
        this.key = new SecretKeySpec(masterKey, "AES");
    }

    /** Returns different text each time, so ciphertexts cannot be compared. */
    public String encrypt(String secret) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(secret.getBytes(StandardCharsets.UTF_8));
            byte[] both = ByteBuffer.allocate(NONCE_BYTES + encrypted.length)
                    .put(nonce)
                    .put(encrypted)
                    .array();
            return VERSION + Base64.getEncoder().encodeToString(both);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no AES-GCM.", e);
        }
    }

    /** Throws {@link IllegalArgumentException} if the text was changed, or encrypted under another key. */
    public String decrypt(String encrypted) {
        if (!encrypted.startsWith(VERSION)) {
            throw new IllegalArgumentException("A stored secret is in a format that this release does not know.");
        }
        byte[] both = Base64.getDecoder().decode(encrypted.substring(VERSION.length()));
        try {
            byte[] secret = cipher(Cipher.DECRYPT_MODE, both).doFinal(both, NONCE_BYTES, both.length - NONCE_BYTES);
            return new String(secret, StandardCharsets.UTF_8);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("A stored secret does not open with this home's master key.", e);
        }
    }

    /** A keyed digest in hexadecimal. Equal secrets give equal digests, and without the key no guess can be checked. */
    public String fingerprint(String secret) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key.getEncoded()).hmacHex(secret);
    }

    private Cipher cipher(int mode, byte[] startingWithNonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, startingWithNonce, 0, NONCE_BYTES));
        return cipher;
    }
}
