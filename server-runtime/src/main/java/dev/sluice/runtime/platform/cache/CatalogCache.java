package dev.sluice.runtime.platform.cache;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * Caches what is read from the catalog, under the keys that the manual documents. Writes are rare, so each one empties the whole cache, and no key that
 * depends on a changed thing can be forgotten. A load takes its place in the cache before it reads, so an eviction
 * removes it too, and it cannot bring a stale value back.
 */
public final class CatalogCache {
    private static final String PREFIX = "datanadhiserver:";
    private static final int MAX_ENTRIES = 100_000;
    private static final Duration ABSENCE_TTL = Duration.ofSeconds(5);

    private final AsyncCache<String, Optional<?>> cache;
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    private volatile Runnable refresh = () -> {};
    /** When {@link #refreshIfOlderThan} began its latest read, by {@link System#nanoTime}. */
    private volatile long refreshedAt = System.nanoTime();

    public CatalogCache(Duration ttl) {
        Duration absence = ttl.compareTo(ABSENCE_TTL) < 0 ? ttl : ABSENCE_TTL;
        cache = Caffeine.newBuilder()
                .maximumSize(MAX_ENTRIES)
                // Its housekeeping is less work than waking another thread for it, as every few reads would.
                .executor(Runnable::run)
                .expireAfter(Expiry.<String, Optional<?>>creating((_, value) -> value.isPresent() ? ttl : absence))
                .buildAsync();
    }

    /** Callers that ask for one key at once share one load. A load may ask for other keys. */
    public <T> Optional<T> get(String key, Class<T> type, Supplier<Optional<T>> load) {
        var mine = new CompletableFuture<Optional<?>>();
        CompletableFuture<Optional<?>> shared = cache.asMap().putIfAbsent(PREFIX + key, mine);
        if (key.startsWith("apikey:") || key.startsWith("org:")) {
            (shared == null ? misses : hits).increment();
        }
        if (shared == null) {
            try {
                mine.complete(load.get());
            } catch (RuntimeException | Error e) {
                mine.completeExceptionally(e);
                throw e;
            }
        }
        return Objects.requireNonNullElse(shared, mine).join().map(type::cast);
    }

    /** Counts only look-ups of API keys, secrets and pipeline codes. Background reads would inflate the hit rate. */
    public long hits() {
        return hits.sum();
    }

    public long misses() {
        return misses.sum();
    }

    /** {@code check} must empty the cache if any process has written since it was last emptied. */
    public void refreshWith(Runnable check) {
        refresh = check;
    }

    /** Afterwards the cache holds nothing that another process had changed before. Costs one read. */
    public void refresh() {
        refresh.run();
    }

    /** Afterwards the cache holds nothing that another process had changed more than {@code maxAge} before the call. */
    public void refreshIfOlderThan(Duration maxAge) {
        long oldestAllowed = System.nanoTime() - maxAge.toNanos();
        if (refreshedAt - oldestAllowed < 0) {
            synchronized (this) {
                if (refreshedAt - oldestAllowed < 0) {
                    long began = System.nanoTime();
                    refresh();
                    refreshedAt = began;
                }
            }
        }
    }

    public void evictAll() {
        cache.asMap().clear();
    }
}
