package dev.sluice.runtime.monitor.traffic;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.record.MessageId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.commons.lang3.StringUtils;
import org.bson.types.Binary;

/**
 * Encodes the ids and verdicts of one batch. An entry is the number of characters that its id shares with the one
 * before, the rest of the id, and the verdict, so a row of a file takes five bytes. This is a stored format.
 */
final class MessageIdCodec {
    private static final int PLAIN_ID = 32;
    private static final int TIME_DIGITS = 10;
    private static final int COUNTER_DIGITS = 3;
    private static final int MAX_SHARED = 255;

    /** The position in this list is the stored form. */
    private static final List<Verdict> VERDICTS = List.of(Verdict.DELIVERED, Verdict.FILTERED, Verdict.FAILED);

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(bytes);
    private final Set<String> indexKeys = new HashSet<>();
    private MessageId previous = MessageId.of("");
    private String lowest = "";
    private String highest = "";

    record Entry(String messageId, Verdict verdict) {}

    /** No id of the batch sorts before {@code lowest} or after {@code highest}. */
    record Encoded(Binary bytes, Set<String> indexKeys, String lowest, String highest) {
        boolean overlaps(String otherLowest, String otherHighest) {
            return lowest.compareTo(otherHighest) <= 0 && otherLowest.compareTo(highest) <= 0;
        }
    }

    private MessageIdCodec() {}

    static Encoded encode(int size, IntFunction<MessageId> ids, IntFunction<Verdict> verdicts) {
        var codec = new MessageIdCodec();
        try {
            for (int i = 0; i < size; i++) {
                codec.add(ids.apply(i), (byte) VERDICTS.indexOf(verdicts.apply(i)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        codec.widen(codec.previous.toString());
        return new Encoded(new Binary(codec.bytes.toByteArray()), codec.indexKeys, codec.lowest, codec.highest);
    }

    static List<Entry> decode(byte[] bytes) {
        List<Entry> entries = new ArrayList<>();
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            String id = "";
            for (int shared = in.read(); shared >= 0; shared = in.read()) {
                id = id.substring(0, shared) + in.readUTF();
                entries.add(new Entry(id, VERDICTS.get(in.readByte())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }

    /**
     * The key under which the index finds an id's batch. Ids that were made together share it, so a batch needs few: a
     * single event's id begins with its time, and the longer ids of rows and of batched events end in a counter.
     */
    static String indexKey(String messageId) {
        int length = messageId.length();
        return messageId.substring(0, length > PLAIN_ID ? length - COUNTER_DIGITS : Math.min(length, TIME_DIGITS));
    }

    private void add(MessageId id, byte verdict) throws IOException {
        if (id instanceof MessageId.Row row
                && previous instanceof MessageId.Row before
                && row.prefix().equals(before.prefix())
                && row.number() == before.number() + 1
                && row.number() % 10 != 0
                && row.length() <= MAX_SHARED) {
            // Nine rows in ten differ from the one before in the last digit alone, and need no text.
            out.write(new byte[] {(byte) (row.length() - 1), 0, 1, (byte) ('0' + row.number() % 10), verdict});
        } else {
            String before = previous.toString();
            String text = id.toString();
            int shared = Math.min(
                    MAX_SHARED, before.equals(text) ? text.length() : StringUtils.indexOfDifference(before, text));
            out.writeByte(shared);
            out.writeUTF(text.substring(shared));
            out.writeByte(verdict);
            lowest = indexKeys.isEmpty() || text.compareTo(lowest) < 0 ? text : lowest;
            widen(before);
            indexKeys.add(indexKey(text));
        }
        previous = id;
    }

    private void widen(String id) {
        highest = id.compareTo(highest) > 0 ? id : highest;
    }
}
