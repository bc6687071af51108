package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a batch that lie among the same thousand of a file. The ledger keeps one note for the thousand, with a bit for
 * each row, since a note for each would cost more than the rows do. The note's key and its bits are a stored format.
 */
final class DeliveredRowBitmap {
    private static final int ROWS = 1000;
    private static final int DIGITS = 10;

    private final String someId;
    private final int end;
    private final long number;
    private final @Nullable CopyRow[] lines = new CopyRow[ROWS];

    private DeliveredRowBitmap(Delivery delivery, long row) {
        this.someId = delivery.id();
        this.end = delivery.metadata().messageId().toString().length();
        this.number = (row - 1) / ROWS;
    }

    /** An empty one that this delivery belongs in. Null unless its message id ends in the number of a row. */
    static @Nullable DeliveredRowBitmap around(Delivery delivery) {
        long row = row(delivery);
        return row < 1 ? null : new DeliveredRowBitmap(delivery, row);
    }

    /** The delivery ids' common parts, with the first and the last row in place of a row's number. */
    String key() {
        return someId.substring(0, end - DIGITS) + "[" + (number * ROWS + 1) + "-" + (number + 1) * ROWS + "]"
                + someId.substring(end);
    }

    /** False if the line belongs elsewhere. */
    boolean add(CopyRow line) {
        long row = row(line.delivery());
        if (!covers(line.delivery(), row)) {
            return false;
        }
        int place = (int) ((row - 1) % ROWS);
        if (lines[place] == null) {
            lines[place] = line;
        }
        return true;
    }

    private boolean covers(Delivery delivery, long row) {
        String id = delivery.id();
        return row >= 1
                && (row - 1) / ROWS == number
                && id.length() == someId.length()
                && delivery.metadata().messageId().toString().length() == end
                && id.regionMatches(0, someId, 0, end - DIGITS)
                && id.regionMatches(end, someId, end, id.length() - end);
    }

    /** No delivery id of the thousand sorts before it. */
    String lowest() {
        return idOf(number * ROWS + 1);
    }

    String highest() {
        return idOf((number + 1) * ROWS);
    }

    /**
     * Gives {@code admitted} the lines that are new, and returns the note with all of them in it.
     *
     * @param notedAlone ids that have a note of their own, which is how earlier releases noted rows
     */
    String admit(String note, Set<String> notedAlone, List<CopyRow> admitted) {
        BitSet delivered = BitSet.valueOf(HexFormat.of().parseHex(note));
        for (int place = 0; place < ROWS; place++) {
            CopyRow line = lines[place];
            if (line == null) {
                continue;
            }
            if (!delivered.get(place) && (notedAlone.isEmpty() || !notedAlone.contains(line.key()))) {
                admitted.add(line);
            }
            delivered.set(place);
        }
        return HexFormat.of().formatHex(delivered.toByteArray());
    }

    private String idOf(long row) {
        String digits = Long.toString(row);
        return someId.substring(0, end - DIGITS)
                + (digits.length() > DIGITS ? "9".repeat(DIGITS) : "0".repeat(DIGITS - digits.length()) + digits)
                + someId.substring(end);
    }

    /** Zero if the id is not a row's. */
    private static long row(Delivery delivery) {
        String messageId = delivery.metadata().messageId().toString();
        int start = messageId.length() - DIGITS;
        if (start < 1 || messageId.charAt(start - 1) != '-') {
            return 0;
        }
        long row = 0;
        for (int i = start; i < messageId.length(); i++) {
            char digit = messageId.charAt(i);
            if (digit < '0' || digit > '9') {
                return 0;
            }
            row = row * 10 + digit - '0';
        }
        return row;
    }
}
