package dev.sluice.runtime.target.mongo;

import dev.sluice.runtime.target.mongo.history.DocumentKey;
import dev.sluice.runtime.target.mongo.notes.WritePosition;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.jspecify.annotations.Nullable;

/**
 * A delivery as it is stored in a collection with keys.
 *
 * @param document without an {@code _id}
 * @param newId the {@code _id} that it gets if its key is new
 */
record KeyedRecord(
        Delivery delivery,
        String arrived,
        WritePosition position,
        RawBsonDocument document,
        int fingerprint,
        String newId,
        DocumentKey key) {
    private static final int HASH_DIGITS = 16;

    /** Never zero. */
    long keyHash() {
        return HexFormat.fromHexDigitsToLong(newId, 0, HASH_DIGITS) | 1;
    }

    Set<String> supersedes() {
        return delivery.load() == null ? Set.of() : delivery.load().supersedes();
    }

    /** {@code id} is that of the key's document, or null if it has none. */
    RawBsonDocument withId(@Nullable BsonValue id) {
        ByteBuffer first = new RawBsonDocument(
                        new BsonDocument("_id", id == null ? new BsonString(newId) : id), new BsonDocumentCodec())
                .getByteBuffer()
                .asNIO();
        ByteBuffer rest = document.getByteBuffer().asNIO();
        // A document is its length, its fields and a zero.
        first.limit(first.limit() - 1);
        rest.position(rest.position() + Integer.BYTES);
        ByteBuffer joined =
                ByteBuffer.allocate(first.remaining() + rest.remaining()).order(ByteOrder.LITTLE_ENDIAN);
        return new RawBsonDocument(
                joined.put(first).put(rest).putInt(0, joined.capacity()).array());
    }
}
