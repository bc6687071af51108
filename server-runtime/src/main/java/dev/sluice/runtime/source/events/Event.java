package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event as the inbox stores it. The names of these components are its stored format.
 *
 * @param requestId for a request with an {@code Idempotency-Key}, what its repeats share
 */
record Event(String messageId, Instant receivedAt, @Nullable String requestId, ObjectNode data) {}
