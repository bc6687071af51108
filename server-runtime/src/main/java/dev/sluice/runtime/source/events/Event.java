package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.source.spi.Rejection;
import dev.sluice.runtime.work.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event as the inbox stores it. The names of these components are its stored format.
 *
 * @param requestId for a request with an {@code Idempotency-Key}, what its repeats share
 * @param rejection null unless the event is only to be logged as a failure
 */
record Event(
        String messageId,
        Instant receivedAt,
        @Nullable String requestId,
        ObjectNode data,
        @Nullable Rejection rejection) {
    Event(String messageId, Instant receivedAt, @Nullable String requestId, ObjectNode data) {
        this(messageId, receivedAt, requestId, data, null);
    }

    Message toMessage(Metadata metadata) {
        Message message = Message.ofEvent(metadata, data);
        if (rejection == null) {
            return message;
        }
        JsonNode original = rejection.text() == null ? data : TextNode.valueOf(rejection.text());
        return message.withContent(new Message.Unreadable(original, rejection.problem()));
    }
}
