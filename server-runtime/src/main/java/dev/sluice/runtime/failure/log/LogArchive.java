package dev.sluice.runtime.failure.log;

import dev.sluice.domain.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A tar archive of logs. MinIO unpacks it into the objects that single puts would have made, in one request. */
record LogArchive(List<Item> items) {
    static final String JSON = "application/json";
    static final Map<String, String> UNPACK = Map.of("X-Amz-Meta-Snowball-Auto-Extract", "true");

    private static final int FEWEST_ITEMS = 4;
    /** Past 5 MiB the client would upload in parts, which MinIO does not unpack. */
    private static final int MOST_BYTES = 4 << 20;
    /** An entry's headers and padding, with the longest key. */
    private static final int BYTES_AROUND_ITEM = 3 << 10;

    record Item(String key, ByteBuffer json) {
        Item(LocatedLog log) {
            this(log.ref().key(), ByteBuffer.wrap(Json.bytes(log.log())));
        }
    }

    /** Splits logs into archives of limited size. A log that is too large to share one gets its own. */
    static List<LogArchive> partition(List<Item> items) {
        List<LogArchive> archives = new ArrayList<>();
        long room = 0;
        for (Item item : items) {
            long size = item.json().limit() + (long) BYTES_AROUND_ITEM;
            if (size > room) {
                archives.add(new LogArchive(new ArrayList<>()));
                room = MOST_BYTES;
            }
            archives.getLast().items().add(item);
            room -= size;
        }
        return archives;
    }

    boolean isWorthPacking() {
        return items.size() >= FEWEST_ITEMS;
    }

    /** The archive's own key. It is in a folder that Sluice may write to, and no log has it. */
    String key() {
        return items.getFirst().key() + ".tar";
    }

    byte[] tar() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes, StandardCharsets.UTF_8.name())) {
            for (Item item : items) {
                // The key goes in a pax header. Given as the entry's name, a long key is encoded again and again.
                var entry = new TarArchiveEntry("log") {
                    @Override
                    public Map<String, String> getExtraPaxHeaders() {
                        return Map.of("path", item.key(), "minio.metadata.Content-Type", JSON);
                    }
                };
                entry.setSize(item.json().limit());
                tar.putArchiveEntry(entry);
                tar.write(item.json().array());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
