package dev.sluice.runtime.target.slack;

import java.time.Duration;

/** Spaces out the messages to one channel, because Slack allows about one a second. Thread-safe. */
final class ChannelRateLimit {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private long next = System.nanoTime();

    void acquire() throws InterruptedException {
        Thread.sleep(take());
    }

    /** Makes every sender wait, because Slack's {@code Retry-After} applies to the whole channel. */
    synchronized void pauseFor(Duration wait) {
        long now = System.nanoTime();
        next = now + Math.max(next - now, wait.toNanos());
    }

    private synchronized Duration take() {
        long now = System.nanoTime();
        long wait = Math.max(0, next - now);
        next = now + wait + INTERVAL.toNanos();
        return Duration.ofNanos(wait);
    }
}
