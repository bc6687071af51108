package dev.sluice.runtime.target.mongo.notes;

import static dev.sluice.runtime.target.mongo.notes.UndoNotes.BLOCK;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.DONE;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.KEYS;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.LOG;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.START;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.VERSION;

import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.WriteModel;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** One load's writes of one block of rows, as they were read and have been edited since. Not thread-safe. */
final class UndoNote {
    private static final String STATES = "states";
    private static final String CONTENTS = "contents";

    private final String log;
    private final WritePosition start;
    private final @Nullable NotedWrite[] writes;
    private @Nullable ObjectId version;
    private boolean edited;
    private boolean contentEdited;
    private boolean outdated;

    UndoNote(String log, WritePosition start, int rows) {
        this.log = log;
        this.start = start;
        this.writes = new NotedWrite[start.row() == 0 ? 1 : rows];
    }

    UndoNote(BsonDocument stored) {
        this.log = stored.getString(LOG).getValue();
        this.start = new WritePosition(
                stored.getString("head").getValue(),
                stored.getInt64("row").getValue(),
                stored.getString("tail").getValue());
        this.writes = NoteCodec.read(
                stored.getBinary(STATES).getData(), stored.getBinary(CONTENTS).getData(), log);
        this.version = stored.getObjectId(VERSION).getValue();
    }

    String id() {
        return log + " " + start;
    }

    String log() {
        return log;
    }

    WritePosition start() {
        return start;
    }

    @Nullable
    NotedWrite get(int index) {
        return writes[index];
    }

    void set(int index, @Nullable NotedWrite write) {
        NotedWrite old = writes[index];
        edited = true;
        contentEdited |= old == null
                || write == null
                || !old.content().equals(write.content())
                || isIndexed(old) != isIndexed(write);
        writes[index] = write;
    }

    /** The last row comes first. */
    Stream<NoteEntry> entries() {
        return IntStream.iterate(writes.length - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> writes[i] != null)
                .mapToObj(i -> new NoteEntry(this, i));
    }

    boolean needsSaving() {
        return edited && !outdated;
    }

    /** Whether a save has found that someone else changed the note first. */
    boolean isOutdated() {
        return outdated;
    }

    /** The write that stores the edits, unless the note has changed since it was read. */
    WriteModel<BsonDocument> save(ObjectId newVersion, NoteScope scope) {
        var fields = new BsonDocument(VERSION, new BsonObjectId(newVersion))
                .append(STATES, new BsonBinary(NoteCodec.states(writes)));
        NoteCounts counts = NoteCounts.of(writes);
        counts.addTo(fields.append(DONE, BsonBoolean.valueOf(counts.open() == 0)));
        if (contentEdited) {
            var keys = new BsonArray();
            for (NotedWrite write : writes) {
                if (write != null && isIndexed(write)) {
                    keys.add(new BsonInt64(write.content().keyHash()));
                }
            }
            fields.append("_id", new BsonString(id()))
                    .append(LOG, new BsonString(log))
                    .append(BLOCK, new BsonString(scope.block(start)))
                    .append(UndoNotes.SERVER, new BsonString(scope.server()))
                    .append(START, new BsonString(start.toString()))
                    .append("head", new BsonString(start.head()))
                    .append("row", new BsonInt64(start.row()))
                    .append("tail", new BsonString(start.tail()))
                    .append(KEYS, keys)
                    .append(CONTENTS, new BsonBinary(NoteCodec.contents(writes)));
        }
        if (version == null) {
            return new InsertOneModel<>(fields);
        }
        Bson unchanged = new BsonDocument("_id", new BsonString(id())).append(VERSION, new BsonObjectId(version));
        return contentEdited
                ? new ReplaceOneModel<>(unchanged, fields)
                : new UpdateOneModel<>(unchanged, new BsonDocument("$set", fields));
    }

    void saved(ObjectId newVersion, boolean succeeded) {
        version = newVersion;
        edited = false;
        contentEdited = false;
        outdated = !succeeded;
    }

    /** Whether the write can be found by its key. */
    static boolean isIndexed(NotedWrite write) {
        return write.content().keyHash() != 0 && (write.state() != State.DROPPED || !write.settled());
    }
}
