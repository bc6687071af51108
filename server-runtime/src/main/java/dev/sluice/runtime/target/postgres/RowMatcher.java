package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.sql.RowImage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** Pairs rows of a table with the rows that a load appended, each at most once. It holds digests of their values only. */
final class RowMatcher {
    private static final int INDEX_BITS = 24;
    private static final long INDEX_MASK = (1L << INDEX_BITS) - 1;
    private static final int MOST_COMPARED = 50;
    private static final long NULL = 0;

    /** The most rows that one matcher takes. */
    static final int MAX_ROWS = 1 << (INDEX_BITS - 1);

    private final List<Appended> rows;
    private final BitSet primaryKey;
    private final Set<BitSet> shapes;
    private final Map<BitSet, Index> indexes = new HashMap<>();
    private int open;

    /** A row as a load appended it, and what has become of it. */
    static final class Appended {
        private final long[] digests;
        private final BitSet known;
        private final BitSet sent;

        /** Where the row is, if it is as it was. */
        @Nullable
        List<String> address;

        /** The text of its image, if it was changed. */
        @Nullable
        String changedTo;

        /** {@code known} are the positions that {@code image} has values for, and {@code sent} those that the load gave. */
        Appended(RowImage image, BitSet known, BitSet sent) {
            this.digests = digests(image);
            this.known = known;
            this.sent = sent;
        }

        boolean isOpen() {
            return address == null && changedTo == null;
        }

        boolean isEqual(long[] other) {
            return known.stream().allMatch(i -> digests[i] == other[i]);
        }

        private int agreement(long[] other) {
            return (int) sent.stream().filter(i -> digests[i] == other[i]).count();
        }
    }

    RowMatcher(List<Appended> rows, BitSet primaryKey) {
        this.rows = rows;
        this.primaryKey = primaryKey;
        this.shapes = rows.stream().map(row -> row.known).collect(Collectors.toSet());
        this.open = rows.size();
    }

    static long[] digests(RowImage image) {
        return image.cells().stream()
                .mapToLong(cell ->
                        cell == null ? NULL : MurmurHash3.hash128x64(("=" + cell).getBytes(StandardCharsets.UTF_8))[0])
                .toArray();
    }

    /** Whether any row is unpaired that can only be known by its values. */
    boolean needsLikeness() {
        return open > 0 && rows.stream().anyMatch(row -> row.isOpen() && !hasKey(row.known));
    }

    /** The row with this primary key, or among those that have none a row with these values. The caller must pair it. */
    @Nullable
    Appended same(long[] digests) {
        for (BitSet shape : shapes) {
            BitSet identifying = hasKey(shape) ? primaryKey : shape;
            for (Appended row : index(identifying).candidates(digests)) {
                if (hasKey(row.known)
                        ? identifying.equals(primaryKey)
                                && primaryKey.stream().allMatch(i -> row.digests[i] == digests[i])
                        : row.isEqual(digests)) {
                    open--;
                    return row;
                }
            }
        }
        return null;
    }

    /** Among the rows without a primary key, the one most like this, if half of its values agree. The caller must pair it. */
    @Nullable
    Appended similar(long[] digests) {
        Appended best = null;
        int most = 0;
        for (int position = 0; position < digests.length && open > 0; position++) {
            var column = new BitSet();
            column.set(position);
            for (Appended row : digests[position] == NULL
                    ? List.<Appended>of()
                    : index(column).candidates(digests)) {
                int agreement = row.agreement(digests);
                if (!hasKey(row.known)
                        && row.sent.get(position)
                        && agreement > most
                        && agreement * 2 >= row.sent.cardinality()) {
                    best = row;
                    most = agreement;
                }
            }
        }
        open -= best == null ? 0 : 1;
        return best;
    }

    private boolean hasKey(BitSet known) {
        return !primaryKey.isEmpty() && primaryKey.stream().allMatch(known::get);
    }

    private Index index(BitSet positions) {
        return indexes.computeIfAbsent(positions, Index::new);
    }

    /** The rows, sorted by a digest of some columns. It takes twelve bytes a row, where a map would take a hundred. */
    private final class Index {
        private final BitSet positions;

        /** Each has a digest in its high bits, and the index of a row in its low ones. */
        private final long[] entries;

        /** For the first entry of each digest, how many of its rows are paired at the front. */
        private final int[] paired;

        Index(BitSet positions) {
            this.positions = positions;
            Set<BitSet> covering = shapes.stream()
                    .filter(shape -> positions.stream().allMatch(shape::get))
                    .collect(Collectors.toSet());
            entries = IntStream.range(0, rows.size())
                    .filter(i -> covering.contains(rows.get(i).known))
                    .mapToLong(i -> digest(rows.get(i).digests) | i)
                    .sorted()
                    .toArray();
            paired = new int[entries.length + 1];
        }

        /** The first few unpaired rows that are likely to have these values in the columns. */
        List<Appended> candidates(long[] digests) {
            long digest = digest(digests);
            int found = Arrays.binarySearch(entries, digest);
            int start = found < 0 ? -found - 1 : found;
            List<Appended> candidates = new ArrayList<>();
            int at = start + paired[start];
            for (int left = MOST_COMPARED;
                    left > 0 && at < entries.length && (entries[at] & ~INDEX_MASK) == digest;
                    at++) {
                Appended row = rows.get((int) (entries[at] & INDEX_MASK));
                if (row.isOpen()) {
                    candidates.add(row);
                }
                if (candidates.isEmpty()) {
                    paired[start]++;
                } else {
                    left--;
                }
            }
            return candidates;
        }

        private long digest(long[] digests) {
            long digest = 0;
            for (int i = positions.nextSetBit(0); i >= 0; i = positions.nextSetBit(i + 1)) {
                digest = digest * 31 + digests[i];
            }
            return digest & ~INDEX_MASK;
        }
    }
}
