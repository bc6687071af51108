package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.domain.model.schema.DateParser;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * A short hash of a document's values, by which a change is noticed. It leaves out what changes without anyone's edit: a
 * time series reorders fields, and {@code convert-dates} turns ISO text into dates. It also leaves out {@code _id}.
 *
 * <p>Notes store it, so it must never change. It reads the bytes itself, because it is taken of every loaded row.
 */
public final class DocumentFingerprint {
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
    private static final int ID_WITH_TERMINATOR = '_' | 'i' << 8 | 'd' << 16;
    private static final int SHORTEST_DATE = "2026-03-15".length();
    private static final int LONGEST_DATE = 64;

    private final ByteBuffer bytes;

    private DocumentFingerprint(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    public static int of(RawBsonDocument document) {
        ByteBuffer bytes = document.getByteBuffer().asNIO().slice().order(ByteOrder.LITTLE_ENDIAN);
        return Long.hashCode(new DocumentFingerprint(bytes).fields(0));
    }

    private long fields(int start) {
        long sum = 0;
        int at = start + Integer.BYTES;
        while (bytes.get(at) != 0) {
            BsonType type = BsonType.findByValue(bytes.get(at));
            int value = afterName(at + 1);
            int end = end(type, value);
            if (start > 0 || bytes.getInt(at + 1) != ID_WITH_TERMINATOR) {
                sum += mix(hash(0, at + 1, value) + mix(value(type, value, end)));
            }
            at = end;
        }
        return sum;
    }

    private long value(BsonType type, int start, int end) {
        Instant date = type == BsonType.STRING ? date(start + Integer.BYTES, end - 1) : null;
        if (date != null || type == BsonType.DATE_TIME) {
            return mix(date == null ? bytes.getLong(start) : date.toEpochMilli()) + BsonType.DATE_TIME.getValue();
        }
        return type.isContainer() ? fields(start) + type.getValue() : hash(type.getValue(), start, end);
    }

    private @Nullable Instant date(int start, int end) {
        if (end - start < SHORTEST_DATE || end - start > LONGEST_DATE || bytes.get(start + "2026".length()) != '-') {
            return null;
        }
        byte[] text = new byte[end - start];
        bytes.get(start, text);
        return DateParser.isoInstant(new String(text, StandardCharsets.UTF_8));
    }

    private int end(BsonType type, int start) {
        return switch (type) {
            case NULL, UNDEFINED, MIN_KEY, MAX_KEY, END_OF_DOCUMENT -> start;
            case BOOLEAN -> start + 1;
            case INT32 -> start + 4;
            case DOUBLE, INT64, DATE_TIME, TIMESTAMP -> start + 8;
            case OBJECT_ID -> start + 12;
            case DECIMAL128 -> start + 16;
            case DOCUMENT, ARRAY, JAVASCRIPT_WITH_SCOPE -> start + bytes.getInt(start);
            case STRING, SYMBOL, JAVASCRIPT -> start + 4 + bytes.getInt(start);
            case BINARY -> start + 5 + bytes.getInt(start);
            case DB_POINTER -> start + 16 + bytes.getInt(start);
            case REGULAR_EXPRESSION -> afterName(afterName(start));
        };
    }

    private int afterName(int start) {
        int at = start;
        while (bytes.get(at) != 0) {
            at++;
        }
        return at + 1;
    }

    private long hash(long seed, int start, int end) {
        long hash = mix(seed + 1);
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = mix(hash ^ bytes.getLong(at));
        }
        for (; at < end; at++) {
            hash = (hash ^ Byte.toUnsignedInt(bytes.get(at))) * FNV_PRIME;
        }
        return hash;
    }

    private static long mix(long value) {
        long mixed = (value ^ (value >>> 32)) * GOLDEN_RATIO;
        mixed = (mixed ^ (mixed >>> 29)) * GOLDEN_RATIO;
        return mixed ^ (mixed >>> 32);
    }
}
