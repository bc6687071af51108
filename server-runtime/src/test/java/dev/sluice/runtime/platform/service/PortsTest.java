package dev.sluice.runtime.platform.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.home.Home;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortsTest {
    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aPortIsKeptUntilAnotherProgramTakesIt() throws IOException {
        int first = choose(0);
        assertThat(choose(0)).isEqualTo(first);
        assertThat(notices).isEmpty();

        int moved;
        try (var _ = new ServerSocket(first, 1, InetAddress.getLoopbackAddress())) {
            moved = choose(0);
        }

        assertThat(moved).isNotEqualTo(first).isEqualTo(choose(0));
        assertThat(notices).singleElement().asString().contains("Port " + first, "moves to " + moved);
    }

    @Test
    void aPortThatWasSetNeverMoves() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> choose(taken.getLocalPort()))
                    .hasMessageContainingAll("Port " + taken.getLocalPort() + " is already in use", "mongodb.port");
        }
    }

    private int choose(int set) {
        return new Ports(new Home(folder, folder), notices::add).choose("mongodb", Ports.LOOPBACK, set);
    }
}
