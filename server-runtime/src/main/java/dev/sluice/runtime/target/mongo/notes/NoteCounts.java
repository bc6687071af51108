package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.jspecify.annotations.Nullable;

/** How many writes an undo has yet to deal with, and what became of the others. Each note stores its own. */
public record NoteCounts(long open, long removed, long restored, long kept, long gone) {
    static final String KEPT = "kept";
    static final List<String> FIELDS = List.of("open", "removed", "restored", KEPT, "gone");

    static NoteCounts of(@Nullable NotedWrite[] writes) {
        long open = 0;
        long[] states = new long[State.values().length];
        for (NotedWrite write : writes) {
            if (write != null && write.isOpen()) {
                open++;
            } else if (write != null) {
                states[NoteCodec.number(write.state())]++;
            }
        }
        return new NoteCounts(open, 0, 0, 0, 0).plus(state -> states[NoteCodec.number(state)]);
    }

    static NoteCounts read(BsonDocument stored) {
        long[] counts = FIELDS.stream()
                .mapToLong(name -> stored.getNumber(name, new BsonInt32(0)).longValue())
                .toArray();
        return new NoteCounts(counts[0], counts[1], counts[2], counts[3], counts[4]);
    }

    /** With so many more rows in each state. */
    public NoteCounts plus(ToLongFunction<State> rows) {
        return new NoteCounts(
                open,
                removed + rows.applyAsLong(State.REMOVED),
                restored + rows.applyAsLong(State.RESTORED),
                kept
                        + Stream.of(State.values())
                                .filter(State::isKept)
                                .mapToLong(rows)
                                .sum(),
                gone + rows.applyAsLong(State.GONE));
    }

    void addTo(BsonDocument stored) {
        long[] counts = {open, removed, restored, kept, gone};
        for (int i = 0; i < counts.length; i++) {
            stored.append(FIELDS.get(i), new BsonInt32(Math.toIntExact(counts[i])));
        }
    }
}
