package dev.sluice.desktop.feature.pipelines.draft;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The texts that undo and redo go back and forth between. */
final class History {

    private static final int LONGEST = 500;

    /** The text on the other side of the edit called {@code what}. */
    private record Turn(String what, String text) {}

    private final Deque<Turn> past = new ArrayDeque<>();
    private final Deque<Turn> future = new ArrayDeque<>();
    private @Nullable String typingIn;

    /** Edits that follow one another in the same {@code field} are undone together. */
    void note(String what, @Nullable String field, String before) {
        if (field == null || !field.equals(typingIn)) {
            past.push(new Turn(what, before));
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
        return Optional.ofNullable(past.peek()).map(Turn::what);
    }

    Optional<String> redoable() {
        return Optional.ofNullable(future.peek()).map(Turn::what);
    }

    /** Makes a change in every text, so that no undo takes it back. */
    void rewrite(UnaryOperator<String> change) {
        for (Deque<Turn> turns : List.of(past, future)) {
            List<Turn> before = List.copyOf(turns);
            turns.clear();
            before.forEach(turn -> turns.addLast(new Turn(turn.what(), change.apply(turn.text()))));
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

    private String move(Deque<Turn> from, Deque<Turn> to, String now) {
        endTyping();
        if (from.isEmpty()) {
            return now;
        }
        Turn turn = from.pop();
        to.push(new Turn(turn.what(), now));
        return turn.text();
    }
}
