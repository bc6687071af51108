package dev.sluice.runtime.platform.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CatalogCacheTest {
    private final CatalogCache cache = new CatalogCache(Duration.ofMinutes(5));

    @Test
    void aValueIsLoadedOnceUntilItIsEvicted() {
        assertThat(cache.get("k", String.class, () -> Optional.of("first"))).contains("first");
        assertThat(cache.get("k", String.class, () -> Optional.of("second"))).contains("first");

        cache.evictAll();

        assertThat(cache.get("k", String.class, () -> Optional.of("third"))).contains("third");
    }

    @Test
    void aLoadThatFinishesAfterItsEvictionIsNotKept() {
        cache.get("k", String.class, () -> {
            cache.evictAll();
            return Optional.of("stale");
        });

        assertThat(cache.get("k", String.class, () -> Optional.of("fresh"))).contains("fresh");
    }

    @Test
    void aFailedLoadIsTriedAgain() {
        assertThatThrownBy(() -> cache.get("k", String.class, () -> {
                    throw new IllegalStateException("down");
                }))
                .hasMessage("down");

        assertThat(cache.get("k", String.class, () -> Optional.of("up"))).contains("up");
    }
}
