package dev.sluice.desktop.ui.expression;

import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.model.record.FieldKey;
import java.util.List;
import java.util.Optional;

/** What the editor knows of one language. Any text is accepted, well formed or not. It holds no state. */
interface Syntax {

    /** A range of the text, and the style class that colours it. */
    record Colour(int start, int end, String style) {}

    /** In the order of the text, without overlaps. */
    List<Colour> colours(String text);

    /** Why the text cannot run. It may take a while, so it is called off the UI thread. */
    Optional<TextMark> check(String text);

    /** What could complete the word at the caret. Unless {@code asked}, only where something has been begun. */
    List<Completion> complete(String text, int caret, List<FieldKey> fields, boolean asked);

    /** Puts the field in the place of the selection. */
    Completion field(FieldKey field, int start, int end);

    /** Every function, to be applied to the selection or put at the caret. */
    List<Completion> functions(String text, int start, int end);

    /** What the functions' examples are about. */
    String examplesNote();

    /** The part of the text that a failure on a record is about, if it can be told. */
    default Optional<TextMark> locate(String text, String failure) {
        return Optional.empty();
    }
}
