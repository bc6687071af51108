package dev.sluice.runtime.source.events;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What other features may know of the events that wait. Thread-safe. */
public final class InboxQueries {
    private final Inbox inbox;

    /** One pipeline's events. The times are those of their arrival, to the second. */
    public record BacklogSummary(long events, Instant oldest, Instant newest) {}

    /** {@code workflowId} is null until a batch has claimed the event. */
    public record WaitingEvent(
            String pipelineId, Instant receivedAt, @Nullable String workflowId) {}

    InboxQueries(Inbox inbox) {
        this.inbox = inbox;
    }

    /** By the id of each pipeline that has any. */
    public Map<String, BacklogSummary> backlogs() {
        return inbox.backlogs();
    }

    /** Reads through the whole inbox, which has no index of ids so that taking an event stays cheap. */
    public Optional<WaitingEvent> find(String messageId) {
        return inbox.find(messageId);
    }
}
