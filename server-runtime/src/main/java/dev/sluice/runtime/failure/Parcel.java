package dev.sluice.runtime.failure;

import dev.sluice.domain.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Logs for one request: a tar archive that MinIO unpacks into the objects that single puts would have made. */
record Parcel(List<Item> items) {
    static final String JSON = "application/json";
    static final Map<String, String> UNPACK = Map.of("X-Amz-Meta-Snowball-Auto-Extract", "true");

    private static final int FEWEST_ITEMS = 4;
    /** Past 5 MiB the client would upload in parts, which MinIO does not unpack. */
    private static final int MOST_BYTES = 4 << 20;
    /** An entry's headers and padding, with the longest key. */
    private static final int BYTES_AROUND_ITEM = 3 << 10;

    static final class Item {
        private final String key;
        private final byte[] json;

        Item(Sighting log) {
            this.key = log.ref().key();
            this.json = Json.bytes(log.log());
        }

        String key() {
            return key;
        }

        byte[] json() {
            return json;
        }
    }

    /** A log that is too large for company gets a parcel of its own. */
    static List<Parcel> cut(List<Item> items) {
        List<Parcel> parcels = new ArrayList<>();
        long room = 0;
        for (Item item : items) {
            long size = item.json().length + (long) BYTES_AROUND_ITEM;
            if (size > room) {
                parcels.add(new Parcel(new ArrayList<>()));
                room = MOST_BYTES;
            }
            parcels.getLast().items().add(item);
            room -= size;
        }
        return parcels;
    }

    boolean isWorthPacking() {
        return items.size() >= FEWEST_ITEMS;
    }

    /** It lies where Sluice may write, and no log has it. */
    String key() {
        return items.getFirst().key() + ".tar";
    }

    byte[] tar() {
        var bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes, StandardCharsets.UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            for (Item item : items) {
                var entry = new TarArchiveEntry(item.key());
                entry.setSize(item.json().length);
                entry.addPaxHeader("minio.metadata.Content-Type", JSON);
                tar.putArchiveEntry(entry);
                tar.write(item.json());
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
