package dev.sluice.runtime.platform.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.home.Home;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultTest {
    @TempDir
    Path folder;

    @Test
    void ciphertextDecryptsAfterARestartAndDiffersEachTime() {
        String encrypted = vault("home").encrypt("pässword 東京");

        assertThat(vault("home").decrypt(encrypted)).isEqualTo("pässword 東京");
        assertThat(encrypted).startsWith("v1:").isNotEqualTo(vault("home").encrypt("pässword 東京"));
    }

    @Test
    void ciphertextOfThisFormatAlwaysDecrypts() {
        // AES-256-GCM with a key and a nonce of zeros, over no text.
        byte[] encrypted = HexFormat.of().parseHex("00".repeat(12) + "530f8afbc74536b9a963b4f1c4cb738b");

        assertThat(new Vault(new byte[32]).decrypt("v1:" + Base64.getEncoder().encodeToString(encrypted)))
                .isEmpty();
    }

    @Test
    void anotherKeyOrChangedTextIsRefused() {
        String encrypted = vault("home").encrypt("password");
        String changed =
                encrypted.substring(0, 20) + (encrypted.charAt(20) == 'A' ? 'B' : 'A') + encrypted.substring(21);

        assertThatThrownBy(() -> vault("other").decrypt(encrypted)).hasMessageContaining("master key");
        assertThatThrownBy(() -> vault("home").decrypt(changed)).hasMessageContaining("master key");
        assertThatThrownBy(() -> vault("home").decrypt("v2" + encrypted.substring(2)))
                .hasMessageContaining("format");
    }

    private Vault vault(String home) {
        return new Secrets(new Home(folder.resolve(home), folder)).vault();
    }
}
