package dev.sluice.runtime.source.database.seen;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import org.bson.Document;
import org.bson.types.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Stores sets of fingerprints in MongoDB, 65,536 to a document. A set is never changed. A pull writes a new generation,
 * which counts once its commit names it, so a pull that fails or is overtaken leaves the current one whole. Thread-safe.
 */
public final class SeenRowStore {
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int FETCHED_CHUNKS = 4;
    private static final String SOURCE = "source";
    private static final String GENERATION = "generation";
    private static final String REVISION = "revision";
    private static final String ROWS = "rows";

    private final MongoCollection<Document> chunks;

    /** One stored set. A stored format. */
    public record Generation(String id, long rows) {
        public static final Generation EMPTY = new Generation("", 0);
    }

    public SeenRowStore(MongoDatabase database) {
        chunks = database.getCollection("pulledRows");
        chunks.createIndex(Indexes.ascending(SOURCE, GENERATION));
    }

    /** Stores the fingerprints from the position {@code least} on, for the source's commit number {@code revision}. */
    public Generation write(String source, long revision, FingerprintSpool spool, @Nullable BigDecimal least)
            throws IOException {
        String id = UUID.randomUUID().toString();
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
        long[] rows = {0};
        Runnable flush = () -> {
            chunks.insertOne(new Document(SOURCE, source)
                    .append(GENERATION, id)
                    .append(REVISION, revision)
                    .append(ROWS, Arrays.copyOf(chunk.array(), chunk.position())));
            chunk.clear();
        };
        spool.forEachFrom(least, row -> {
            rows[0]++;
            if (!chunk.putLong(row.identity()).putLong(row.content()).hasRemaining()) {
                flush.run();
            }
        });
        if (chunk.position() > 0) {
            flush.run();
        }
        return new Generation(id, rows[0]);
    }

    /** Empty if a part of the generation is gone. */
    public Optional<FingerprintCounts> load(String source, Generation generation, boolean withContent)
            throws IOException {
        var counts = new FingerprintCounts(generation.rows());
        long loaded = 0;
        try (MongoCursor<Document> found = chunks.find(
                        Filters.and(Filters.eq(SOURCE, source), Filters.eq(GENERATION, generation.id())))
                .batchSize(FETCHED_CHUNKS)
                .cursor()) {
            while (found.hasNext()) {
                ByteBuffer chunk =
                        ByteBuffer.wrap(found.next().get(ROWS, Binary.class).getData());
                loaded += chunk.remaining() / Fingerprint.BYTES;
                while (chunk.hasRemaining() && loaded <= generation.rows()) {
                    var row = new Fingerprint(chunk.getLong(), chunk.getLong());
                    counts.add(withContent ? row : row.withoutContent());
                }
            }
        } catch (RuntimeException e) {
            counts.close();
            throw e;
        }
        if (loaded != generation.rows()) {
            counts.close();
            return Optional.empty();
        }
        return Optional.of(counts);
    }

    /** Deletes what no commit can name any more. A later pull's generation has a higher revision, and stays. */
    public void keepOnly(String source, long revision, Generation current) {
        chunks.deleteMany(Filters.and(
                Filters.eq(SOURCE, source), Filters.ne(GENERATION, current.id()), Filters.lte(REVISION, revision)));
    }

    public void forget(String source) {
        chunks.deleteMany(Filters.eq(SOURCE, source));
    }
}
