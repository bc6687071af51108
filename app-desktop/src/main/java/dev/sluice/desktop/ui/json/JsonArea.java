package dev.sluice.desktop.ui.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import org.jspecify.annotations.Nullable;

/**
 * Highlighted JSON with line numbers, read-only until made editable. Only the lines near the viewport are coloured, so
 * a large text costs no more to show than a small one.
 */
public final class JsonArea extends MarkedArea {
    private static final int NEARBY_LINES = 120;
    private static final PseudoClass EDITABLE = PseudoClass.getPseudoClass("editable");

    private final Gutter gutter = new Gutter(area);
    private @Nullable JsonPositions positions;
    private boolean json = true;
    private int paintedAround;

    public JsonArea() {
        setMinSize(0, 0);
        area.setEditable(false);
        area.setParagraphGraphicFactory(gutter::numberOf);
        area.plainTextChanges().subscribe(_ -> {
            positions = null;
            setMarks(List.of());
        });
        // The position changes in the middle of the area's layout, when its lines must be left alone.
        area.estimatedScrollYProperty().addListener((_, _, _) -> Platform.runLater(this::followScrolling));
        EditingKeys.install(area);
    }

    public boolean isEditable() {
        return area.isEditable();
    }

    public void setEditable(boolean editable) {
        area.setEditable(editable);
        pseudoClassStateChanged(EDITABLE, editable);
    }

    /**
     * Replaces the content with this JSON text, uncut. Scrolls to the top, and clears the marks and the undo history.
     */
    public void setText(String text) {
        show(JsonText.whole(text));
    }

    /** Replaces the text as an edit that can be undone, and stays near the same place. */
    public void edit(String text) {
        int caret = area.getCaretPosition();
        area.replaceText(text);
        area.moveTo(Math.min(caret, area.getLength()));
        area.requestFollowCaret();
    }

    /** Shows a value for reading. Very long strings are cut short, so copy and edit from the value itself. */
    public void show(JsonNode value) {
        show(JsonText.of(value));
    }

    /** Replaces the content, scrolls to the top, and clears the marks and the undo history. */
    public void show(JsonText text) {
        json = text.json;
        area.setWrapText(!json);
        area.replace(0, area.getLength(), text.lines);
        area.getUndoManager().forgetHistory();
        area.moveTo(0);
        area.showParagraphAtTop(0);
        positions = text.positions;
        setMarks(List.of());
    }

    /** Shows text that is not JSON, such as a stack or a row that could not be read. */
    public void showPlain(String text) {
        show(JsonText.plain(text));
    }

    /** The positions of the values in the present text, for marking them. */
    public JsonPositions positions() {
        if (positions == null) {
            positions = JsonPositions.of(getText());
        }
        return positions;
    }

    @Override
    public void setMarks(List<TextMark> next) {
        gutter.mark(next.stream().filter(mark -> mark.end() <= area.getLength()).toList());
        super.setMarks(next);
    }

    /** The line on which the mark starts, counting from 1. */
    public int lineOf(TextMark mark) {
        return gutter.lineAt(mark.start()) + 1;
    }

    /** Scrolls to the mark and puts the caret there. */
    public void reveal(TextMark mark) {
        area.moveTo(Math.min(mark.start(), area.getLength()));
        area.showParagraphAtTop(Math.max(0, area.getCurrentParagraph() - 3));
    }

    private int topLine() {
        Double height = area.totalHeightEstimateProperty().getValue();
        Double scrolled = area.estimatedScrollYProperty().getValue();
        int lines = area.getParagraphs().size();
        return height == null || scrolled == null || height <= 0
                ? 0
                : Math.clamp((long) (scrolled / height * lines), 0, lines - 1);
    }

    private void followScrolling() {
        if (Math.abs(topLine() - paintedAround) > NEARBY_LINES / 3) {
            paint();
        }
    }

    @Override
    protected void paint() {
        paintedAround = topLine();
        int first = Math.max(0, paintedAround - NEARBY_LINES / 2);
        int last = Math.min(area.getParagraphs().size() - 1, paintedAround + NEARBY_LINES);
        int start = area.getAbsolutePosition(first, 0);
        int end = area.getAbsolutePosition(last, area.getParagraphLength(last));
        if (start < end) {
            area.setStyleSpans(start, JsonHighlighter.spans(area.getText(start, end), start, json, marks()));
        }
    }
}
