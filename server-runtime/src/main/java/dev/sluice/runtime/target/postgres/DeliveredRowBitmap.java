package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a batch that lie in the same block of a thousand rows of a file. The delivery log keeps one entry for the
 * block, with a bit for each row, because an entry for each row would cost more than the rows do. The entry's key and
 * its bits are a stored format.
 */
final class DeliveredRowBitmap {
    private static final int ROWS = 1000;

    private final DeliveryId sample;
    private final String prefix;
    private final long block;
    private final @Nullable TableRow[] rows = new TableRow[ROWS];

    /** An empty bitmap for the block of {@code row}, which is the message of the delivery {@code id}. */
    DeliveredRowBitmap(DeliveryId id, MessageId.Row row) {
        this.sample = id;
        this.prefix = row.prefix();
        this.block = (row.number() - 1) / ROWS;
    }

    /** A delivery id of the block, with the block's first and last row numbers in place of one row's. */
    String key() {
        return prefix + "[" + (block * ROWS + 1) + "-" + (block + 1) * ROWS + "]" + sample.suffix();
    }

    boolean covers(DeliveryId id, MessageId.Row row) {
        return (row.number() - 1) / ROWS == block
                && row.prefix().equals(prefix)
                && id.number() == sample.number()
                && id.target().equals(sample.target());
    }

    void add(MessageId.Row id, TableRow row) {
        int bit = (int) ((id.number() - 1) % ROWS);
        if (rows[bit] == null) {
            rows[bit] = row;
        }
    }

    /** Adds the rows that the {@code stored} bits lack to {@code fresh}, and returns the bits with all rows set. */
    String merge(String stored, List<TableRow> fresh) {
        BitSet delivered = BitSet.valueOf(HexFormat.of().parseHex(stored));
        for (int bit = 0; bit < ROWS; bit++) {
            TableRow row = rows[bit];
            if (row != null && !delivered.get(bit)) {
                fresh.add(row);
                delivered.set(bit);
            }
        }
        return HexFormat.of().formatHex(delivered.toByteArray());
    }
}
