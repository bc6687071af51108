package dev.sluice.domain.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuntimeAddressTest {
    private final Map<String, String> environment = new HashMap<>();
    private Home home;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        environment.put("SLUICE_HOME", folder.toString());
        home = Home.of(environment);
        Files.createDirectories(home.run());
        Files.createDirectories(home.secrets());
        Files.writeString(home.adminTokenFile(), "own-token\n");
    }

    @Test
    void findsTheRuntimeThroughItsHome() throws IOException {
        announce(ProcessId.current(), "http://127.0.0.1:5001");

        assertThat(RuntimeAddress.find(environment))
                .isEqualTo(new RuntimeAddress(
                        URI.create("http://127.0.0.1:5001"), "own-token", null, home.adminTokenFile()))
                .asString()
                .doesNotContain("own-token");
    }

    @Test
    void anotherProcessWithTheSamePidIsNotTheRuntime() throws IOException {
        announce(new ProcessId(ProcessHandle.current().pid(), "long ago"), "http://127.0.0.1:5001");

        assertThatThrownBy(() -> RuntimeAddress.find(environment))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("not running")
                .hasMessageContaining("sluice serve");
    }

    @Test
    void aRuntimeWithNoAddressYetIsStarting() throws IOException {
        announce(ProcessId.current(), null);

        assertThatThrownBy(() -> RuntimeAddress.find(environment)).hasMessageContaining("starting");
    }

    @Test
    void theHomesTokenGoesOnlyToTheHomesRuntime() throws IOException {
        announce(ProcessId.current(), "http://127.0.0.1:5001");

        environment.put("SLUICE_URL", "http://localhost:5001/");
        assertThat(RuntimeAddress.find(environment).token()).isEqualTo("own-token");
        environment.put("SLUICE_URL", "http://127.0.0.1:5002");
        assertThatThrownBy(() -> RuntimeAddress.find(environment)).hasMessageContaining("SLUICE_TOKEN");
        environment.put("SLUICE_TOKEN", "other-token");
        assertThat(RuntimeAddress.find(environment).token()).isEqualTo("other-token");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:5000", "ftp://localhost", "http://", "http://a b"})
    void aWrongUrlIsNamed(String url) {
        environment.put("SLUICE_URL", url);

        assertThatThrownBy(() -> RuntimeAddress.find(environment))
                .hasMessageStartingWith("SLUICE_URL is not an address");
    }

    private void announce(ProcessId process, String url) throws IOException {
        Files.writeString(PidFile.file(home), Json.text(new PidFile(process, url)));
    }
}
