package dev.sluice.runtime.target.mongo.notes;

import static dev.sluice.runtime.target.mongo.notes.UndoNotes.LOG;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;

/** The users' values that do not fit into notes: large earlier documents, and the rows that an undo shows. Thread-safe. */
public final class UndoValues {
    private static final int LARGEST_IN_NOTE = 8 << 10;
    // A user's document may be as large as any that MongoDB stores, so it is stored in parts.
    private static final int PART_BYTES = 8 << 20;
    private static final String BYTES = "bytes";
    private static final String ROW = "row";

    private final MongoCollection<Document> values;

    UndoValues(MongoDatabase own) {
        values = own.getCollection("mongoUndoValues");
        values.createIndex(Indexes.ascending(LOG, ROW + ".shown"));
    }

    /** Reads the document if it is not at hand. Empty if its load has been forgotten meanwhile. */
    public Optional<DocumentVersion.Whole> whole(DocumentVersion version) {
        if (!(version instanceof DocumentVersion.Stored stored)) {
            return Optional.of((DocumentVersion.Whole) version);
        }
        ByteBuffer bytes = ByteBuffer.allocate(stored.size());
        values.find(Filters.and(Filters.gt("_id", stored.id()), Filters.lt("_id", stored.id() + ":")))
                .sort(Sorts.ascending("_id"))
                .forEach(part -> bytes.put(part.get(BYTES, Binary.class).getData()));
        return bytes.hasRemaining()
                ? Optional.empty()
                : Optional.of(new DocumentVersion.Whole(new RawBsonDocument(bytes.array())));
    }

    /** The rows that {@link #addExamples} was given. */
    public List<UndoApi.Row> examples(Set<String> logs) {
        return values.find(Filters.and(Filters.in(LOG, logs), Filters.eq(ROW + ".shown", true)))
                .map(example -> Json.read(example.get(ROW, Document.class).getString("json"), UndoApi.Row.class))
                .into(new ArrayList<>());
    }

    public void addExamples(Map<NoteEntry, UndoApi.Row> rows) {
        List<ReplaceOneModel<Document>> writes = new ArrayList<>();
        rows.forEach((entry, row) -> writes.add(new ReplaceOneModel<>(
                Filters.eq(entry.log() + " " + entry.position()),
                new Document(LOG, entry.log()).append(ROW, new Document("shown", true).append("json", Json.text(row))),
                new ReplaceOptions().upsert(true))));
        if (!writes.isEmpty()) {
            values.bulkWrite(writes);
        }
    }

    /** Stores the earlier documents that are large or belong to another log, and has the entries refer to them. */
    void storeLarge(Stream<NoteEntry> entries) {
        List<Document> parts = new ArrayList<>();
        long waiting = 0;
        for (NoteEntry entry : entries.filter(UndoValues::needsStoring).toList()) {
            DocumentVersion before = Objects.requireNonNull(entry.write().before());
            String id = new ObjectId().toHexString();
            byte[] bytes = whole(before).map(DocumentVersion.Whole::bytes).orElse(new byte[0]);
            for (int at = 0; at < bytes.length; at += PART_BYTES) {
                parts.add(new Document("_id", id + at / PART_BYTES)
                        .append(LOG, entry.log())
                        .append(BYTES, Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + PART_BYTES))));
            }
            entry.set(entry.write()
                    .withBefore(new DocumentVersion.Stored(
                            entry.log(), id, before.arrived(), before.fingerprint(), before.size())));
            waiting += bytes.length;
            if (waiting > PART_BYTES) {
                values.insertMany(parts);
                parts.clear();
                waiting = 0;
            }
        }
        if (!parts.isEmpty()) {
            values.insertMany(parts);
        }
    }

    void delete(Bson logs) {
        values.deleteMany(logs);
    }

    private static boolean needsStoring(NoteEntry entry) {
        return switch (entry.write().before()) {
            case DocumentVersion.Whole whole -> whole.size() > LARGEST_IN_NOTE;
            case DocumentVersion.Stored stored -> !stored.log().equals(entry.log());
            case null -> false;
        };
    }
}
