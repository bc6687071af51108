package dev.sluice.runtime.source.database.seen;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Counts fingerprints in a hash table that lies in a temporary file, so that their number does not depend on the heap. */
public final class FingerprintCounts implements Closeable {
    // A slot holds the two hashes, and one more than their count. So a free slot has 0 there.
    private static final int SLOT_BYTES = 3 * Long.BYTES;
    private static final int CONTENT = Long.BYTES;
    private static final int COUNT = 2 * Long.BYTES;

    private final Arena arena = Arena.ofConfined();
    private final MemorySegment table;
    private final long slots;

    /** What {@link #take} found. */
    public enum Match {
        TAKEN,
        /** The fingerprint has been taken as often as it was added. */
        USED_UP,
        UNKNOWN
    }

    FingerprintCounts(long capacity) throws IOException {
        slots = capacity + capacity / 2 + 1;
        try (FileChannel file = FingerprintSpool.temporaryFile()) {
            // Writing the zeros makes a full disk an exception here, and not a fault of the mapped memory later.
            ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
            while (file.position() < slots * SLOT_BYTES) {
                file.write(zeros.clear());
            }
            table = file.map(FileChannel.MapMode.READ_WRITE, 0, slots * SLOT_BYTES, arena);
        }
    }

    void add(Fingerprint row) {
        long slot = find(row);
        table.set(ValueLayout.JAVA_LONG, slot, row.identity());
        table.set(ValueLayout.JAVA_LONG, slot + CONTENT, row.content());
        table.set(ValueLayout.JAVA_LONG, slot + COUNT, Math.max(1, get(slot + COUNT)) + 1);
    }

    /** Lowers the fingerprint's count, so that equal rows are matched one for one. */
    public Match take(Fingerprint row) {
        long slot = find(row);
        long stored = get(slot + COUNT);
        if (stored <= 1) {
            return stored == 0 ? Match.UNKNOWN : Match.USED_UP;
        }
        table.set(ValueLayout.JAVA_LONG, slot + COUNT, stored - 1);
        return Match.TAKEN;
    }

    @Override
    public void close() {
        arena.close();
    }

    /** The offset of the fingerprint's slot, or of the free one where it belongs. */
    private long find(Fingerprint row) {
        for (long index = Math.floorMod(31 * row.identity() + row.content(), slots); ; index = (index + 1) % slots) {
            long slot = index * SLOT_BYTES;
            if (get(slot + COUNT) == 0 || (get(slot) == row.identity() && get(slot + CONTENT) == row.content())) {
                return slot;
            }
        }
    }

    private long get(long offset) {
        return table.get(ValueLayout.JAVA_LONG, offset);
    }
}
