package dev.sluice.runtime.monitor.traffic;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.work.MessageResult;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The messages of one batch with their verdicts, as they are stored. Each id is written as its difference from the one
 * before, so a row of a file takes five bytes.
 */
final class MessageIdCodec {
    private static final int PLAIN_ID = 32;
    private static final int TIME_DIGITS = 10;
    private static final int COUNTER_DIGITS = 3;
    private static final int MOST_SHARED = 255;
    private static final int MOST_BYTES_OF_CHAR = 3;
    private static final int BYTES_AROUND_ID = 4;
    /** The position in this list is the stored form. */
    private static final List<Verdict> VERDICTS = List.of(Verdict.DELIVERED, Verdict.FILTERED, Verdict.FAILED);

    record Entry(String messageId, Verdict verdict) {
        static Entry of(MessageResult processed) {
            return new Entry(processed.message().id(), processed.verdict());
        }
    }

    /** No id of a batch sorts outside it. */
    record Span(String lowest, String highest) {
        static Span of(List<MessageResult> batch) {
            String lowest = batch.getFirst().message().id();
            String highest = lowest;
            for (MessageResult processed : batch) {
                String id = processed.message().id();
                if (id.compareTo(highest) > 0) {
                    highest = id;
                } else if (id.compareTo(lowest) < 0) {
                    lowest = id;
                }
            }
            return new Span(lowest, highest);
        }

        boolean overlaps(Span other) {
            return lowest.compareTo(other.highest) <= 0 && other.lowest.compareTo(highest) <= 0;
        }
    }

    private MessageIdCodec() {}

    /**
     * What an index finds an id's batch by. Ids that were made together share it, so a batch needs few entries: a lone
     * event's id begins with its time, and the longer ids of rows and of batched events end in a counter.
     */
    static String indexKey(String messageId) {
        return messageId.substring(0, clueLength(messageId));
    }

    static Set<String> indexKeys(List<MessageResult> batch) {
        Set<String> clues = new HashSet<>();
        String last = null;
        for (MessageResult processed : batch) {
            String id = processed.message().id();
            if (last == null || last.length() != clueLength(id) || !id.startsWith(last)) {
                last = indexKey(id);
                clues.add(last);
            }
        }
        return clues;
    }

    static byte[] pack(List<Entry> lines) {
        ByteBuffer out = ByteBuffer.allocate(0);
        String previous = "";
        for (Entry line : lines) {
            String id = line.messageId();
            if (out.remaining() < MOST_BYTES_OF_CHAR * id.length() + BYTES_AROUND_ID) {
                out = ByteBuffer.allocate(2 * out.capacity() + MOST_BYTES_OF_CHAR * id.length() + BYTES_AROUND_ID)
                        .put(out.flip());
            }
            int shared = shared(previous, id);
            putUtf(out.put((byte) shared), id, shared);
            out.put((byte) VERDICTS.indexOf(line.verdict()));
            previous = id;
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** As {@link java.io.DataOutput#writeUTF} does, whose stream takes a lock for each byte. */
    private static void putUtf(ByteBuffer out, String text, int from) {
        int start = out.position();
        out.putShort((short) 0);
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 0 && c < 0x80) {
                out.put((byte) c);
            } else if (c < 0x800) {
                out.put((byte) (0xC0 | (c >> 6))).put((byte) (0x80 | (c & 0x3F)));
            } else {
                out.put((byte) (0xE0 | (c >> 12)))
                        .put((byte) (0x80 | ((c >> 6) & 0x3F)))
                        .put((byte) (0x80 | (c & 0x3F)));
            }
        }
        int length = out.position() - start - Short.BYTES;
        if (length > Character.MAX_VALUE) {
            throw new IllegalArgumentException("A message id of " + length + " bytes is too long to list.");
        }
        out.putShort(start, (short) length);
    }

    static List<Entry> unpack(byte[] bytes) {
        List<Entry> lines = new ArrayList<>();
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            String id = "";
            for (int shared = in.read(); shared >= 0; shared = in.read()) {
                id = id.substring(0, shared) + in.readUTF();
                lines.add(new Entry(id, VERDICTS.get(in.readByte())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }

    private static int clueLength(String messageId) {
        int length = messageId.length();
        return length > PLAIN_ID ? length - COUNTER_DIGITS : Math.min(length, TIME_DIGITS);
    }

    private static int shared(String a, String b) {
        int most = Math.min(MOST_SHARED, Math.min(a.length(), b.length()));
        int shared = 0;
        while (shared < most && a.charAt(shared) == b.charAt(shared)) {
            shared++;
        }
        return shared;
    }
}
