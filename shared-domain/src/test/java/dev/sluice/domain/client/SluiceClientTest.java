package dev.sluice.domain.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.error.ApiException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SluiceClientTest {
    @Test
    void aRuntimeThatIsSlowToAnswerIsNotCalledStopped() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
                var client = new SluiceClient(
                        URI.create("http://127.0.0.1:" + silent.getLocalPort()),
                        () -> "token",
                        null,
                        Duration.ofSeconds(2))) {
            assertThatThrownBy(() -> client.call(RuntimeApi.STATUS))
                    .isInstanceOf(ApiException.class)
                    .hasMessageContaining("timed out")
                    .hasMessageNotContaining("sluice serve");
        }
    }
}
