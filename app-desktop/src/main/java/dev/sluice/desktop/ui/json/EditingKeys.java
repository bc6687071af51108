package dev.sluice.desktop.ui.json;

import javafx.scene.TraversalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Enter keeps the indentation and Tab indents. Shift+Tab and Ctrl+Tab move on, so the keyboard is never trapped. */
final class EditingKeys {
    private static final String INDENT = "  ";

    private EditingKeys() {}

    static void install(CodeArea area) {
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB) {
                tab(area, key);
                key.consume();
            } else if (key.getCode() == KeyCode.ENTER && area.isEditable() && !key.isShortcutDown()) {
                newLine(area);
                key.consume();
            }
        });
    }

    private static void tab(CodeArea area, KeyEvent key) {
        if (key.isShiftDown()) {
            area.requestFocusTraversal(TraversalDirection.PREVIOUS);
        } else if (key.isControlDown() || !area.isEditable()) {
            area.requestFocusTraversal(TraversalDirection.NEXT);
        } else {
            area.replaceSelection(INDENT);
        }
    }

    private static void newLine(CodeArea area) {
        String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
        String indent = " ".repeat(before.length() - before.stripLeading().length());
        String code = before.strip();
        area.replaceSelection("\n" + indent + (code.endsWith("{") || code.endsWith("[") ? INDENT : ""));
        area.requestFollowCaret();
    }
}
