package dev.sluice.runtime.failure.log;

import dev.sluice.domain.json.Json;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Logs for one request: a tar archive that MinIO unpacks into the objects that single puts would have made. */
record LogArchive(List<Item> items) {
    static final String JSON = "application/json";
    static final Map<String, String> UNPACK = Map.of("X-Amz-Meta-Snowball-Auto-Extract", "true");

    private static final int BLOCK = 512;
    private static final int SIZE_AT = 124;
    private static final int TIME_AT = 136;
    private static final int CHECKSUM_AT = 148;
    private static final int MAGIC_AT = 257;
    private static final int FEWEST_ITEMS = 4;
    /** Past 5 MiB the client would upload in parts, which MinIO does not unpack. */
    private static final int MOST_BYTES = 4 << 20;
    /** An entry's headers and padding, with the longest key. */
    private static final int BYTES_AROUND_ITEM = 3 << 10;

    static final class Item {
        private final String key;
        private final byte[] json;

        Item(LocatedLog log) {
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
    static List<LogArchive> partition(List<Item> items) {
        List<LogArchive> parcels = new ArrayList<>();
        long room = 0;
        for (Item item : items) {
            long size = item.json().length + (long) BYTES_AROUND_ITEM;
            if (size > room) {
                parcels.add(new LogArchive(new ArrayList<>()));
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

    /** Written by hand: the library takes longer over a long name than the rest of Sluice does over the failure. */
    byte[] tar() {
        var tar = new ByteArrayOutputStream();
        for (Item item : items) {
            String attributes = attribute("path", item.key()) + attribute("minio.metadata.Content-Type", JSON);
            entry(tar, 'x', attributes.getBytes(StandardCharsets.UTF_8));
            entry(tar, '0', item.json());
        }
        tar.writeBytes(new byte[2 * BLOCK]);
        return tar.toByteArray();
    }

    /** A record of a pax header. It begins with its length in bytes, those digits included. */
    private static String attribute(String name, String value) {
        String rest = " " + name + "=" + value + "\n";
        int length = rest.getBytes(StandardCharsets.UTF_8).length;
        int digits = String.valueOf(length + String.valueOf(length).length()).length();
        return (length + digits) + rest;
    }

    /** A ustar header, and the content up to a whole block. The checksum counts its own field as spaces. */
    private static void entry(ByteArrayOutputStream tar, char type, byte[] content) {
        byte[] header = new byte[BLOCK];
        put(header, 0, "log");
        put(header, SIZE_AT, Integer.toOctalString(content.length));
        put(header, TIME_AT, Long.toOctalString(Instant.now().getEpochSecond()));
        put(header, CHECKSUM_AT, "        " + type);
        put(header, MAGIC_AT, "ustar\0" + "00");
        int checksum = 0;
        for (byte each : header) {
            checksum += each;
        }
        put(header, CHECKSUM_AT, Integer.toOctalString(checksum) + "\0");
        tar.writeBytes(header);
        tar.writeBytes(content);
        tar.writeBytes(new byte[Math.floorMod(-content.length, BLOCK)]);
    }

    private static void put(byte[] header, int at, String text) {
        System.arraycopy(text.getBytes(StandardCharsets.US_ASCII), 0, header, at, text.length());
    }
}
