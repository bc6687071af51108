package dev.sluice.runtime.traffic;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.execution.Processed;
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

/**
 * The messages of one batch with their verdicts, as they are stored. Each id is written as its difference from the one
 * before, so a row of a file takes five bytes.
 */
final class Roster {
    private static final int PLAIN_ID = 32;
    private static final int TIME_DIGITS = 10;
    private static final int COUNTER_DIGITS = 3;
    private static final int MOST_SHARED = 255;
    /** The position in this list is the stored form. */
    private static final List<Verdict> VERDICTS = List.of(Verdict.DELIVERED, Verdict.FILTERED, Verdict.FAILED);

    record Line(String messageId, Verdict verdict) {
        static Line of(Processed processed) {
            return new Line(processed.message().id(), processed.verdict());
        }
    }

    private Roster() {}

    /**
     * What an index finds an id's batch by. Ids that were made together share it, so a batch needs few entries: a lone
     * event's id begins with its time, and the longer ids of rows and of batched events end in a counter.
     */
    static String clue(String messageId) {
        return messageId.substring(0, clueLength(messageId));
    }

    static Set<String> clues(List<Processed> batch) {
        Set<String> clues = new HashSet<>();
        String last = null;
        for (Processed processed : batch) {
            String id = processed.message().id();
            if (last == null || last.length() != clueLength(id) || !id.startsWith(last)) {
                last = clue(id);
                clues.add(last);
            }
        }
        return clues;
    }

    static byte[] pack(List<Line> lines) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            String previous = "";
            for (Line line : lines) {
                int shared = shared(previous, line.messageId());
                out.writeByte(shared);
                out.writeUTF(line.messageId().substring(shared));
                out.writeByte(VERDICTS.indexOf(line.verdict()));
                previous = line.messageId();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static List<Line> unpack(byte[] bytes) {
        List<Line> lines = new ArrayList<>();
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            String id = "";
            for (int shared = in.read(); shared >= 0; shared = in.read()) {
                id = id.substring(0, shared) + in.readUTF();
                lines.add(new Line(id, VERDICTS.get(in.readByte())));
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
