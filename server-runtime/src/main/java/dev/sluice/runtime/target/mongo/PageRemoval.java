package dev.sluice.runtime.target.mongo;

import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Takes back the writes of some loads, a page of their notes at a time. One instance serves one call. */
interface PageRemoval {
    /**
     * What an undo does with one row.
     *
     * @param now null if the row is not there
     */
    record Verdict(
            NoteEntry entry,
            State state,
            @Nullable RawBsonDocument now,
            @Nullable DocumentVersion earlier) {}

    /** How many pages may be taken back at the same time, each on its own thread. */
    int pagesAtOnce();

    /** Tells what {@link #takeBack} would do with the page's rows, and changes nothing. Pages come the last first. */
    void preview(List<NoteEntry> page, NoteEditor notes, Consumer<Verdict> verdicts);

    /**
     * Takes back what it can in one round, and tells what it removed or restored. An entry that stays open comes again
     * in a later page.
     */
    void takeBack(List<NoteEntry> page, NoteEditor notes, Consumer<Verdict> verdicts);

    /** Gives each entry's row as it is now. */
    void readRows(List<NoteEntry> entries, BiConsumer<NoteEntry, RawBsonDocument> rows);
}
