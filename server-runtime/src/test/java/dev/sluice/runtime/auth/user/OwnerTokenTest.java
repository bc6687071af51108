package dev.sluice.runtime.auth.user;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestRuntime;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OwnerTokenTest {
    @Test
    void theOldTokenStopsAtOnceAndClientsOfTheHomeGoOn() {
        try (TestRuntime runtime = TestRuntime.builder().start();
                SluiceClient console =
                        RuntimeAddress.find(runtime.environment()).connect()) {
            String old = runtime.credentials().adminToken();

            String token = runtime.cli("token", "replace-owner", "--json")
                    .json()
                    .path("adminToken")
                    .asText();

            assertThat(token).matches("[0-9a-f]{40}").isNotEqualTo(old);
            assertThat(TestOrganisation.refusal(() -> runtime.api().call(SessionApi.ME))
                            .code())
                    .isEqualTo(ErrorCode.UNAUTHORIZED);
            assertThat(console.call(SessionApi.ME).owner()).isTrue();
            assertThat(runtime.cli("credentials").json().path("adminToken").asText())
                    .isEqualTo(token);
            JsonNode entry =
                    runtime.cli("audit", "--action", "token.replace", "--json").json();
            assertThat(entry.path("outcome").asText()).isEqualTo("done");
            assertThat(entry + runtime.logTail()).doesNotContain(old, token);

            runtime.kill();
            runtime.start();
            assertThat(runtime.credentials().adminToken()).isEqualTo(token);
        }
    }
}
