package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The place of one delivery in a note of a {@link NoteEditor}. An edit is stored when that editor saves. */
public final class NoteEntry {
    private final UndoNote note;
    private final int index;

    NoteEntry(UndoNote note, int index) {
        this.note = note;
        this.index = index;
    }

    /** See {@link NoteScope#log}. */
    public String log() {
        return note.log();
    }

    /** The delivery's id, or with keys its order of arrival. */
    public WritePosition position() {
        return note.start().withRow(note.start().row() + index);
    }

    boolean isIn(@Nullable UndoNote other) {
        return note == other;
    }

    WritePosition blockStart() {
        return note.start();
    }

    public Optional<NotedWrite> find() {
        return Optional.ofNullable(note.get(index));
    }

    /** For an entry that is known to hold a write. */
    public NotedWrite write() {
        return Objects.requireNonNull(note.get(index));
    }

    public void set(@Nullable NotedWrite write) {
        note.set(index, write);
    }

    public void settleAs(State state) {
        set(write().settledAs(state));
    }

    /** Whether its edits could not be saved, because someone else changed the note first. */
    public boolean isOutdated() {
        return note.isOutdated();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NoteEntry entry && entry.note == note && entry.index == index;
    }

    @Override
    public int hashCode() {
        return 31 * note.hashCode() + index;
    }
}
