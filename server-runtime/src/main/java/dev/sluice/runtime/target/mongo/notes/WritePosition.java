package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A delivery id or an order of arrival, taken apart at its row number, so that neighbouring rows can share a note.
 *
 * @param row zero for text that has no row number
 */
public record WritePosition(String head, long row, String tail) {
    private static final Pattern ROW = Pattern.compile("-(?!0{10})([0-9]{10})(?=\\.|$)");

    public static WritePosition of(DeliveryId id) {
        return id.message() instanceof MessageId.Row(String prefix, long number)
                ? new WritePosition(prefix, number, id.suffix())
                : new WritePosition(id.toString(), 0, "");
    }

    public static WritePosition ofArrival(String arrived) {
        Matcher row = ROW.matcher(arrived);
        return row.find()
                ? new WritePosition(
                        arrived.substring(0, row.start(1)), Long.parseLong(row.group(1)), arrived.substring(row.end()))
                : new WritePosition(arrived, 0, "");
    }

    /** The first position of the block of so many rows that this one is in. */
    WritePosition blockStart(int rows) {
        return row == 0 ? this : withRow(row - (row - 1) % rows);
    }

    WritePosition withRow(long other) {
        return new WritePosition(head, other, tail);
    }

    /** The text that was taken apart. */
    @Override
    public String toString() {
        return row == 0 ? head : new MessageId.Row(head, row) + tail;
    }
}
