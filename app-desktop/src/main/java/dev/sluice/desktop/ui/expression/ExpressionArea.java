package dev.sluice.desktop.ui.expression;

import dev.sluice.desktop.ui.json.MarkedArea;
import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.model.record.FieldKey;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.TraversalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** The box in which an expression or a template is typed. Tab moves on, as in any form. */
final class ExpressionArea extends MarkedArea {

    private static final double HEIGHT = 98;

    private final Syntax syntax;
    private final Supplier<List<FieldKey>> fields;
    private final CompletionPopup completions = new CompletionPopup(this::apply);

    ExpressionArea(Syntax syntax, String initial, Supplier<List<FieldKey>> fields) {
        this.syntax = syntax;
        this.fields = fields;
        getStyleClass().add("expression-area");
        setMinSize(0, HEIGHT);
        setPrefHeight(HEIGHT);
        setAccessibleHelp("Control and space lists fields and functions.");
        area.setWrapText(true);
        area.replaceText(initial);
        area.getUndoManager().forgetHistory();
        area.plainTextChanges().subscribe(_ -> setMarks(List.of()));
        // Offers hold positions in the text, so they are withdrawn as soon as it or the caret changes.
        Stream.of(area.textProperty(), area.caretPositionProperty(), area.focusedProperty(), sceneProperty())
                .forEach(source -> source.addListener((_, _, _) -> completions.hide()));
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        area.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (key.isControlDown() && key.getCharacter().equals(" ")) {
                key.consume();
            } else if (key.getCharacter().chars().anyMatch(c -> !Character.isISOControl(c))) {
                Platform.runLater(() -> offer(false));
            }
        });
        paint();
    }

    List<Completion> fieldChoices() {
        return fields.get().stream()
                .map(field -> syntax.field(
                        field,
                        area.getSelection().getStart(),
                        area.getSelection().getEnd()))
                .toList();
    }

    List<Completion> functionChoices() {
        return syntax.functions(
                getText(), area.getSelection().getStart(), area.getSelection().getEnd());
    }

    void apply(Completion offer) {
        area.replaceText(offer.start(), offer.end(), offer.text());
        area.moveTo(offer.start() + offer.caret());
        area.requestFocus();
        area.requestFollowCaret();
    }

    @Override
    protected void paint() {
        var spans = new StyleSpansBuilder<Collection<String>>();
        int at = 0;
        for (Syntax.Colour colour : syntax.colours(getText())) {
            spans.add(List.of(), colour.start() - at).add(List.of(colour.style()), colour.end() - colour.start());
            at = colour.end();
        }
        area.setStyleSpans(
                0, TextMark.overlay(spans.add(List.of(), area.getLength() - at).create(), 0, marks()));
    }

    private void press(KeyEvent key) {
        if (key.getCode() == KeyCode.TAB) {
            area.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            key.consume();
        } else if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
            offer(true);
            key.consume();
        } else if (key.getCode() == KeyCode.BACK_SPACE) {
            Platform.runLater(() -> offer(false));
        }
    }

    private void offer(boolean asked) {
        String text = getText();
        if (getScene() == null || !area.equals(getScene().getFocusOwner())) {
            return;
        }
        List<Completion> offers = syntax.complete(text, area.getCaretPosition(), fields.get(), asked);
        boolean complete = offers.stream().anyMatch(offer -> offer.applyTo(text).equals(text));
        area.layout();
        completions.show(
                complete && !asked ? List.of() : offers,
                area,
                area.getCaretBounds().orElseGet(() -> localToScreen(getLayoutBounds())));
    }
}
