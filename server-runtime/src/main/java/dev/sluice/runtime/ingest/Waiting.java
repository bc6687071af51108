package dev.sluice.runtime.ingest;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What other features may know of the events that wait. Thread-safe. */
public final class Waiting {
    private final Inbox inbox;

    /** One pipeline's events. The times are those of their arrival, to the second. */
    public record Pile(long events, Instant oldest, Instant newest) {}

    /** {@code workflowId} is null until a batch has claimed the event. */
    public record WaitingEvent(
            String pipelineId, Instant receivedAt, @Nullable String workflowId) {}

    Waiting(Inbox inbox) {
        this.inbox = inbox;
    }

    /** By the id of each pipeline that has any. */
    public Map<String, Pile> piles() {
        return inbox.piles();
    }

    /** Reads through the whole inbox, which has no index of ids so that taking an event stays cheap. */
    public Optional<WaitingEvent> find(String messageId) {
        return inbox.find(messageId);
    }
}
