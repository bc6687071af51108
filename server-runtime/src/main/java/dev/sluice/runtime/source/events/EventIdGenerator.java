package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.source.spi.AddressedEvent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Gives events their message ids and times. Upserts are ordered by time and then by id, so both ascend. */
final class EventIdGenerator {
    private static final int ID_LENGTH = 32;

    private final MonotonicClock clock = new MonotonicClock();

    List<Event> toEvents(String pipelineId, @Nullable String idempotencyKey, List<ObjectNode> records, boolean batch) {
        Instant receivedAt = clock.next();
        String id = idempotencyKey == null ? newId(receivedAt) : derivedId(pipelineId, idempotencyKey);
        List<Event> events = new ArrayList<>(records.size());
        for (ObjectNode record : records) {
            events.add(new Event(
                    batch ? numbered(id, events.size()) : id, receivedAt, idempotencyKey == null ? null : id, record));
        }
        return events;
    }

    /** Each event has a time of its own, as ids that derive from identities do not ascend. */
    List<Event> toEvents(@Nullable String idempotencyKey, List<AddressedEvent> addressed) {
        String requestId = idempotencyKey == null
                ? null
                : derivedId(addressed.getFirst().pipeline().ids().projectId(), "project key", idempotencyKey);
        List<Event> events = new ArrayList<>(addressed.size());
        for (AddressedEvent event : addressed) {
            Instant receivedAt = clock.next();
            String id;
            if (requestId != null) {
                id = numbered(derivedId(event.pipeline().id(), "request", requestId), events.size());
            } else if (event.identity() != null) {
                id = derivedId(event.pipeline().id(), "identity", event.identity());
            } else {
                id = newId(receivedAt);
            }
            events.add(new Event(id, receivedAt, requestId, event.record(), event.rejection()));
        }
        return events;
    }

    /** False for the second and later events of a batch. */
    static boolean startsRequest(Event event) {
        return event.messageId().length() == ID_LENGTH || event.messageId().endsWith("-000000");
    }

    private static String newId(Instant receivedAt) {
        long micros = ChronoUnit.MICROS.between(Instant.EPOCH, receivedAt);
        return HexFormat.of()
                        .toHexDigits(micros << Byte.SIZE
                                | ThreadLocalRandom.current().nextInt(1 << Byte.SIZE))
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    private static String derivedId(String... parts) {
        return Digests.sha256(parts).substring(0, ID_LENGTH);
    }

    private static String numbered(String id, int position) {
        return id + "-" + HexFormat.of().toHexDigits(position, 6);
    }
}
