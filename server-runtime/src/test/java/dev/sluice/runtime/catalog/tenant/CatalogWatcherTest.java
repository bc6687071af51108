package dev.sluice.runtime.catalog.tenant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.ConnectionString;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TcpProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer and the reader stand for two processes. */
class CatalogWatcherTest {
    private static final Duration TTL = Duration.ofDays(1);
    private static final Duration SOON = Duration.ofMinutes(2);

    private final Vault vault = new Vault(new byte[32]);
    private final String uri =
            SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?");

    @AutoClose
    private final Mongo mongo = Mongo.open(uri, vault);

    private final CatalogWrites writer = new CatalogWrites(mongo, new CatalogCache(TTL));
    private final CatalogCache cache = new CatalogCache(TTL);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteIsNoticedEvenIfTheConnectionWasBrokenAtTheTime(boolean ownMongo) throws IOException {
        String host = new ConnectionString(uri).getHosts().getFirst();
        try (var relay = new TcpProxy(Integer.parseInt(host.substring(host.indexOf(':') + 1)));
                Mongo far = Mongo.open(uri.replace(host, "127.0.0.1:" + relay.port()), vault)) {
            var reader = new CatalogWrites(far, cache);
            var heard = new AtomicInteger();
            reader.onChange(heard::incrementAndGet);
            var watcher = new CatalogWatcher(reader, TTL, ownMongo);
            try (var scheduler = new Scheduler()) {
                watcher.start(scheduler);
                writer.write(_ -> true);
                await().atMost(SOON).until(() -> heard.get() == 1);
                cached("old");

                relay.down(true);
                writer.write(_ -> true);
                assertThat(cached("new")).isEqualTo("old");
                relay.down(false);

                await().atMost(SOON).until(() -> heard.get() == 2);
                assertThat(cached("new")).isEqualTo("new");
                assertThat(watcher.warning()).isEmpty();
            }
        }
    }

    @Test
    void aWriteNeverBuildsOnWhatAnotherProcessHasChanged() {
        var unwatched = new CatalogWrites(mongo, cache);
        cached("old");

        writer.write(_ -> true);

        assertThat(unwatched.<String>write(_ -> cached("new"))).isEqualTo("new");
    }

    @Test
    void aRefreshEmptiesTheCacheOnlyAfterAWrite() {
        var _ = new CatalogWrites(mongo, cache);
        cached("old");

        cache.refresh();
        assertThat(cached("new")).isEqualTo("old");

        writer.write(_ -> true);
        cache.refresh();
        assertThat(cached("new")).isEqualTo("new");
    }

    private String cached(String stored) {
        return cache.get("thing", String.class, () -> Optional.of(stored)).orElseThrow();
    }
}
