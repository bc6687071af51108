package dev.sluice.runtime.source.watch;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.WriteModel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Stores each source's {@link FileNote}s, and a summary by which a pull tells which of them it need not read. */
final class FileNoteStore {
    private static final long DAYS_TO_REMEMBER_MISSING_FILES = 90;
    private static final ReplaceOptions UPSERT = new ReplaceOptions().upsert(true);

    private final MongoCollection<Document> notes;
    private final MongoCollection<Document> summaries;

    /**
     * One source's summary.
     *
     * @param checksums for each group, the sum of its files' versions when all were dealt with; null if some are not
     * @param destinations the subfolders that files have ever been moved to
     */
    record Summary(List<@Nullable Long> checksums, List<String> destinations) {}

    FileNoteStore(MongoDatabase database) {
        notes = database.getCollection("sourceFiles");
        summaries = database.getCollection("sourceFolders");
        notes.createIndex(Indexes.ascending("source", "group"));
        notes.createIndex(
                Indexes.ascending("missingSince"),
                new IndexOptions().sparse(true).expireAfter(DAYS_TO_REMEMBER_MISSING_FILES, TimeUnit.DAYS));
    }

    Summary summary(String source) {
        Document found = summaries.find(Filters.eq(source)).first();
        return found == null
                ? new Summary(Collections.nCopies(FileNote.GROUPS, 0L), List.of())
                : new Summary(
                        new ArrayList<@Nullable Long>(found.getList("checksums", Long.class)),
                        found.getList("destinations", String.class));
    }

    /** By id. */
    Map<String, FileNote> read(String source, Collection<Integer> groups) {
        Map<String, FileNote> found = new HashMap<>();
        for (Document note : notes.find(Filters.and(Filters.eq("source", source), Filters.in("group", groups)))) {
            String id = note.getString("_id").substring(source.length() + 1);
            FileNote.Fetched fetched = note.containsKey("sha256")
                    ? new FileNote.Fetched(note.getLong("size"), note.getString("sha256"), note.getBoolean("toRemove"))
                    : null;
            found.put(
                    id,
                    new FileNote(
                            id,
                            note.getLong("version"),
                            time(note, "stillSince"),
                            fetched,
                            time(note, "missingSince")));
        }
        return found;
    }

    /** {@code changes} has the notes by id, with null for one to delete. */
    void write(ClientSession session, String source, Summary summary, Map<String, @Nullable FileNote> changes) {
        summaries.replaceOne(
                session,
                Filters.eq(source),
                new Document("checksums", summary.checksums()).append("destinations", summary.destinations()),
                UPSERT);
        List<WriteModel<Document>> writes = new ArrayList<>();
        changes.forEach((id, note) -> writes.add(
                note == null
                        ? new DeleteOneModel<>(Filters.eq(source + "/" + id))
                        : new ReplaceOneModel<>(Filters.eq(source + "/" + id), document(source, note), UPSERT)));
        if (!writes.isEmpty()) {
            notes.bulkWrite(session, writes);
        }
    }

    void forget(String source) {
        summaries.deleteOne(Filters.eq(source));
        notes.deleteMany(Filters.eq("source", source));
    }

    private static Document document(String source, FileNote note) {
        var document = new Document("source", source)
                .append("group", FileNote.groupOf(note.id()))
                .append("version", note.version());
        if (note.stillSince() != null) {
            document.append("stillSince", Date.from(note.stillSince()));
        }
        if (note.missingSince() != null) {
            document.append("missingSince", Date.from(note.missingSince()));
        }
        if (note.fetched() != null) {
            document.append("size", note.fetched().size())
                    .append("sha256", note.fetched().sha256())
                    .append("toRemove", note.fetched().toRemove());
        }
        return document;
    }

    private static @Nullable Instant time(Document note, String field) {
        return note.containsKey(field) ? note.getDate(field).toInstant() : null;
    }
}
