package dev.sluice.desktop.feature.pipelines.draft;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The texts that undo and redo go back and forth between. */
final class UndoHistory {

    private static final int LONGEST = 500;

    /** The text that undoing or redoing the edit called {@code what} restores. */
    private record Edit(String what, String text) {}

    private final Deque<Edit> past = new ArrayDeque<>();
    private final Deque<Edit> future = new ArrayDeque<>();
    private @Nullable String typingIn;

    /** Edits that follow one another in the same {@code field} are undone together. */
    void record(String what, @Nullable String field, String before) {
        if (field == null || !field.equals(typingIn)) {
            past.push(new Edit(what, before));
        }
        if (past.size() > LONGEST) {
            past.removeLast();
        }
        typingIn = field;
        future.clear();
    }

    String undo(String now) {
        return move(past, future, now);
    }

    String redo(String now) {
        return move(future, past, now);
    }

    Optional<String> undoable() {
        return Optional.ofNullable(past.peek()).map(Edit::what);
    }

    Optional<String> redoable() {
        return Optional.ofNullable(future.peek()).map(Edit::what);
    }

    /** Applies a change to every text in the history, so that undo does not take it back. */
    void rewrite(UnaryOperator<String> change) {
        for (Deque<Edit> edits : List.of(past, future)) {
            List<Edit> before = List.copyOf(edits);
            edits.clear();
            before.forEach(edit -> edits.addLast(new Edit(edit.what(), change.apply(edit.text()))));
        }
    }

    void endTyping() {
        typingIn = null;
    }

    void clear() {
        past.clear();
        future.clear();
        endTyping();
    }

    private String move(Deque<Edit> from, Deque<Edit> to, String now) {
        endTyping();
        if (from.isEmpty()) {
            return now;
        }
        Edit edit = from.pop();
        to.push(new Edit(edit.what(), now));
        return edit.text();
    }
}
