package dev.sluice.domain.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HomeTest {
    @Test
    void followsEachSystemsConventions() {
        Map<String, String> user = Map.of("HOME", "/u");

        assertThat(Home.of(user, "Linux"))
                .isEqualTo(new Home(Path.of("/u/.local/share/sluice"), Path.of("/u/.cache/sluice")));
        assertThat(Home.of(user, "Mac OS X"))
                .isEqualTo(new Home(
                        Path.of("/u/Library/Application Support/Sluice"), Path.of("/u/Library/Caches/Sluice")));
        assertThat(Home.of(Map.of("XDG_DATA_HOME", "/d", "XDG_CACHE_HOME", "/c"), "Linux"))
                .isEqualTo(new Home(Path.of("/d/sluice"), Path.of("/c/sluice")));
    }

    @Test
    void aRelativeHomeIsMadeAbsoluteAndAnEmptyVariableIsUnset() {
        Home home = Home.of(Map.of("HOME", "/u", "SLUICE_HOME", "here", "SLUICE_CACHE", ""), "Linux");

        assertThat(home).isEqualTo(new Home(Path.of("here").toAbsolutePath(), Path.of("/u/.cache/sluice")));
    }
}
