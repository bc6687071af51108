package dev.sluice.runtime.source.events;

import dev.sluice.domain.json.Json;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** Events of one pipeline, as JSON Lines. The inbox keeps a document for each chunk, not for each event. */
final class InboxChunk {
    private static final int FULL_EVENTS = 1000;
    private static final int FULL_BYTES = 1 << 20;

    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private int count;

    /** Packs events that were written with {@link Json#bytes}, in their order. */
    static List<InboxChunk> pack(List<byte[]> events) {
        List<InboxChunk> chunks = new ArrayList<>();
        for (byte[] event : events) {
            if (chunks.isEmpty() || chunks.getLast().isFull()) {
                chunks.add(new InboxChunk());
            }
            chunks.getLast().add(event);
        }
        return chunks;
    }

    static List<Event> unpack(byte[] lines) {
        return Uncheck.get(() ->
                Json.MAPPER.readerFor(Event.class).<Event>readValues(lines).readAll());
    }

    /** Parses only lines that hold the id somewhere. */
    static Optional<Event> find(byte[] lines, String messageId) {
        return new String(lines, StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.contains(messageId))
                .map(line -> Json.read(line, Event.class))
                .filter(event -> event.messageId().equals(messageId))
                .findFirst();
    }

    int count() {
        return count;
    }

    byte[] lines() {
        return lines.toByteArray();
    }

    private boolean isFull() {
        return count >= FULL_EVENTS || lines.size() >= FULL_BYTES;
    }

    private void add(byte[] event) {
        lines.writeBytes(event);
        lines.write('\n');
        count++;
    }
}
