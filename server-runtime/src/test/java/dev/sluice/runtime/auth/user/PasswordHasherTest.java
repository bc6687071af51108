package dev.sluice.runtime.auth.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PasswordHasherTest {
    private final PasswordHasher hasher = new PasswordHasher();

    @Test
    void hashesThatReleasesTwoAndThreeStoredStillVerify() {
        Map.of(
                        "correct horse battery", "7ilgwywpneS3BkrBlizMUA$BaC+KZ08u3MmUNl9X260v1RbCcx4XcMJtn/yEt4vHBw",
                        "cafe\u0301 \ud83d\ude00 \ufb01ne words",
                                "wZ3mC6OVZZm0GAe5c4sWeA$/kcRfNeN6cAE33m1GGa3GCvlYhi6xz9pGPHb3i/mwoo",
                        "half a pair \ud83d here", "OozuyoZoQb5X5D4ijgD6qg$wVn3adWkaG+9oGVktIFOBVMY237fge6X5D0/4GAgwZM")
                .forEach((password, saltAndHash) -> {
                    String stored = "$argon2id$v=19$m=19456,t=2,p=1$" + saltAndHash;
                    assertThat(hasher.matches(stored, password)).as(password).isTrue();
                    assertThat(hasher.matches(stored, password + "!"))
                            .as(password)
                            .isFalse();
                });
    }

    @Test
    void aNewHashIsSaltedAndMatchesHoweverAnAccentIsTyped() {
        String stored = hasher.hash("ada", "cafe\u0301 with fine words");

        assertThat(stored)
                .startsWith("$argon2id$v=19$m=19456,t=2,p=1$")
                .isNotEqualTo(hasher.hash("ada", "cafe\u0301 with fine words"));
        assertThat(hasher.matches(stored, "café with fine words")).isTrue();
        assertThat(hasher.matches(stored, "")).isFalse();
        assertThat(hasher.matches(null, "café with fine words")).isFalse();
    }
}
