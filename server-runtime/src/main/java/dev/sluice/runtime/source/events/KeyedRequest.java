package dev.sluice.runtime.source.events;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that came with an {@code Idempotency-Key}.
 *
 * @param digest of its events' ids and records. Spacing and the order of keys do not change it
 */
record KeyedRequest(String id, Instant receivedAt, String digest) {
    /** The request of these events, or null if it had no key. */
    static @Nullable KeyedRequest of(List<Event> events) {
        Event first = events.getFirst();
        return first.requestId() == null
                ? null
                : new KeyedRequest(first.requestId(), first.receivedAt(), "").followedBy(events);
    }

    /** This request with more of its events. */
    KeyedRequest followedBy(List<Event> events) {
        String all = digest;
        for (Event event : events) {
            all = Digests.sha256(all, event.messageId(), Json.sortedText(event.data()));
            if (event.rejection() != null) {
                all = Digests.sha256(all, String.valueOf(event.rejection().text()));
            }
        }
        return new KeyedRequest(id, receivedAt, all);
    }
}
