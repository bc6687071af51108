package dev.sluice.runtime.source.database;

import dev.sluice.runtime.source.database.seen.Fingerprint;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the fingerprints of rows. For one thread. */
final class RowHasher {
    private final MessageDigest digest;
    private final int[] identity;
    private final int[] content;

    /** Rows have the columns of {@code now}, and get the fingerprints that they would have had under {@code shape}. */
    RowHasher(RowShape shape, RowShape now) {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        identity = shape.key().stream().mapToInt(now::indexOf).toArray();
        content = now.hasColumnsOf(shape)
                ? shape.columns().keySet().stream()
                        .sorted()
                        .mapToInt(now::indexOf)
                        .toArray()
                : new int[0];
    }

    /** The content is 0 if some of the shape's columns are gone. {@code position} is the row's cursor value. */
    Fingerprint of(List<@Nullable String> cells, @Nullable BigDecimal position) {
        // As a number, a cursor value stays the same when its column is given more digits.
        add(position == null ? null : position.stripTrailingZeros().toString());
        return new Fingerprint(hash(cells, identity), content.length == 0 ? 0 : hash(cells, content));
    }

    private long hash(List<@Nullable String> cells, int[] columns) {
        for (int column : columns) {
            add(cells.get(column));
        }
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    /** The two bytes that mark a null and the end of a value do not occur in UTF-8. */
    private void add(@Nullable String cell) {
        if (cell != null) {
            digest.update(cell.getBytes(StandardCharsets.UTF_8));
        }
        digest.update((byte) (cell == null ? 0xFE : 0xFF));
    }
}
