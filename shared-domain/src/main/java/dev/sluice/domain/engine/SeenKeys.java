package dev.sluice.domain.engine;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A number for each key, in an open-addressing hash table that holds 128 bits of the key's digest. Not thread-safe. */
final class SeenKeys {
    static final long ABSENT = 0;

    /** A slot has the two halves of a digest, and then the number. */
    private static final int WIDTH = 3;

    private final MessageDigest sha256;
    private long[] slots = new long[WIDTH * 1024];
    private int size;

    SeenKeys() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    int size() {
        return size;
    }

    /** The key's number, or {@link #ABSENT} if it is new and now has this one. */
    long putIfAbsent(String key, long number) {
        ByteBuffer digest = digest(key);
        long earlier = putIfAbsent(digest.getLong(), digest.getLong(), number);
        if (earlier == ABSENT && ++size > slots.length / WIDTH / 4 * 3) {
            long[] old = slots;
            slots = new long[old.length * 2];
            for (int at = 0; at < old.length; at += WIDTH) {
                if (old[at + 2] != ABSENT) {
                    putIfAbsent(old[at], old[at + 1], old[at + 2]);
                }
            }
        }
        return earlier;
    }

    /** The key's number, or {@link #ABSENT}. */
    long get(String key) {
        ByteBuffer digest = digest(key);
        return slots[slot(digest.getLong(), digest.getLong()) + 2];
    }

    private ByteBuffer digest(String key) {
        ByteBuffer characters = ByteBuffer.allocate(key.length() * Character.BYTES);
        characters.asCharBuffer().put(key);
        sha256.update(characters);
        return ByteBuffer.wrap(sha256.digest());
    }

    private long putIfAbsent(long high, long low, long number) {
        int at = slot(high, low);
        long earlier = slots[at + 2];
        if (earlier == ABSENT) {
            slots[at] = high;
            slots[at + 1] = low;
            slots[at + 2] = number;
        }
        return earlier;
    }

    /** Where the digest is, or else the free slot for it. */
    private int slot(long high, long low) {
        int at = ((int) low & (slots.length / WIDTH - 1)) * WIDTH;
        while (slots[at + 2] != ABSENT && (slots[at] != high || slots[at + 1] != low)) {
            at = (at + WIDTH) % slots.length;
        }
        return at;
    }
}
