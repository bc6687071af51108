package dev.sluice.runtime.target.slack;

import java.time.Duration;

/** Slack allows about one message a second in a channel. */
final class ChannelRateLimit {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private long next = System.nanoTime();

    void acquire() throws InterruptedException {
        Thread.sleep(take());
    }

    /** Slack's {@code Retry-After} holds for every sender, and not only for the one that got it. */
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
