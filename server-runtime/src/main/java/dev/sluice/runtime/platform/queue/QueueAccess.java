package dev.sluice.runtime.platform.queue;

import org.jspecify.annotations.Nullable;

/** How to reach the broker, and what the queue is called. */
public record QueueAccess(
        String url, @Nullable String user, @Nullable String password, String queue) {
    @Override
    public String toString() {
        return queue;
    }
}
