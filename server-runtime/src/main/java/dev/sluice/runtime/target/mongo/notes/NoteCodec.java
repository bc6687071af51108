package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.bson.RawBsonDocument;
import org.bson.io.BasicOutputBuffer;
import org.jspecify.annotations.Nullable;

/** The stored form of a note's writes. Their states are apart from their contents, as they change more often. */
final class NoteCodec {
    private static final int SETTLED = 8;
    private static final int STATE_MASK = 7;
    private static final int EFFECT_SHIFT = 4;
    private static final List<State> STATES = List.of(State.values());
    private static final List<Effect> EFFECTS =
            List.of(Effect.INSERTED, Effect.REPLACED, Effect.ALREADY_THERE, Effect.NEWER_ROW, Effect.CHANGED_SINCE);

    // Each content starts with flags that say which of its optional parts follow.
    private static final int FORMER = 1;
    private static final int NEW_RANK = 2;
    private static final int KEY = 4;
    private static final int WHOLE = 8;
    private static final int STORED = 16;
    private static final byte ABSENT = -1;

    private NoteCodec() {}

    static int number(State state) {
        return STATES.indexOf(state);
    }

    /** One byte for each row of the block. */
    static byte[] states(@Nullable NotedWrite[] writes) {
        byte[] states = new byte[writes.length];
        for (int i = 0; i < writes.length; i++) {
            NotedWrite write = writes[i];
            states[i] = write == null
                    ? ABSENT
                    : (byte) (number(write.state())
                            | (write.settled() ? SETTLED : 0)
                            | EFFECTS.indexOf(write.effect()) << EFFECT_SHIFT);
        }
        return states;
    }

    static byte[] contents(@Nullable NotedWrite[] writes) {
        var out = new BasicOutputBuffer();
        long rank = 0;
        for (NotedWrite write : writes) {
            if (write != null) {
                write(out, write.content(), rank);
                rank = write.content().rank();
            }
        }
        return out.toByteArray();
    }

    static @Nullable NotedWrite[] read(byte[] states, byte[] contents, String log) {
        @Nullable NotedWrite[] writes = new NotedWrite[states.length];
        ByteBuffer in = ByteBuffer.wrap(contents).order(ByteOrder.LITTLE_ENDIAN);
        long rank = 0;
        for (int i = 0; i < states.length; i++) {
            if (states[i] != ABSENT) {
                NotedWrite.Content content = read(in, rank, log);
                rank = content.rank();
                writes[i] = new NotedWrite(
                        STATES.get(states[i] & STATE_MASK),
                        (states[i] & SETTLED) != 0,
                        EFFECTS.get(states[i] >> EFFECT_SHIFT),
                        content);
            }
        }
        return writes;
    }

    private static void write(BasicOutputBuffer out, NotedWrite.Content content, long lastRank) {
        boolean revised = content.formerFingerprint() != content.fingerprint();
        out.writeByte((revised ? FORMER : 0)
                | (content.rank() != lastRank ? NEW_RANK : 0)
                | (content.key() != null ? KEY : 0)
                | (content.before() instanceof DocumentVersion.Whole ? WHOLE : 0)
                | (content.before() instanceof DocumentVersion.Stored ? STORED : 0));
        out.writeInt32(content.fingerprint());
        if (revised) {
            out.writeInt32(content.formerFingerprint());
        }
        if (content.rank() != lastRank) {
            out.writeInt64(content.rank());
        }
        if (content.key() != null) {
            out.writeInt64(content.keyHash());
            out.writeBytes(new DocumentVersion.Whole(content.key()).bytes());
        }
        if (content.before() instanceof DocumentVersion.Whole whole) {
            out.writeBytes(whole.bytes());
        } else if (content.before() instanceof DocumentVersion.Stored stored) {
            out.writeString(stored.id());
            out.writeString(stored.arrived());
            out.writeInt32(stored.fingerprint());
            out.writeInt32(stored.size());
        }
    }

    private static NotedWrite.Content read(ByteBuffer in, long lastRank, String log) {
        int flags = in.get();
        int fingerprint = in.getInt();
        int former = (flags & FORMER) == 0 ? fingerprint : in.getInt();
        long rank = (flags & NEW_RANK) == 0 ? lastRank : in.getLong();
        long keyHash = (flags & KEY) == 0 ? 0 : in.getLong();
        RawBsonDocument key = (flags & KEY) == 0 ? null : document(in);
        DocumentVersion before = null;
        if ((flags & WHOLE) != 0) {
            before = new DocumentVersion.Whole(document(in));
        } else if ((flags & STORED) != 0) {
            before = new DocumentVersion.Stored(log, text(in), text(in), in.getInt(), in.getInt());
        }
        return new NotedWrite.Content(fingerprint, former, rank, keyHash, key, before);
    }

    private static RawBsonDocument document(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt(in.position())];
        in.get(bytes);
        return new RawBsonDocument(bytes);
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, 0, bytes.length - 1, StandardCharsets.UTF_8);
    }
}
