package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.name.Digests;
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
        long micros = ChronoUnit.MICROS.between(Instant.EPOCH, receivedAt);
        String id = idempotencyKey == null
                ? HexFormat.of()
                                .toHexDigits(micros << Byte.SIZE
                                        | ThreadLocalRandom.current().nextInt(1 << Byte.SIZE))
                        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
                : Digests.sha256(pipelineId, idempotencyKey).substring(0, ID_LENGTH);
        List<Event> events = new ArrayList<>(records.size());
        for (ObjectNode record : records) {
            events.add(new Event(
                    batch ? id + "-" + HexFormat.of().toHexDigits(events.size(), 6) : id,
                    receivedAt,
                    idempotencyKey == null ? null : id,
                    record));
        }
        return events;
    }

    /** False for the second and later events of a batch. */
    static boolean startsRequest(Event event) {
        return event.messageId().length() == ID_LENGTH || event.messageId().endsWith("-000000");
    }
}
