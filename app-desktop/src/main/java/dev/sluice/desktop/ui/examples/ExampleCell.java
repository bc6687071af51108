package dev.sluice.desktop.ui.examples;

import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.examples.GridCell.Position;
import dev.sluice.desktop.ui.examples.GridCell.State;
import dev.sluice.domain.model.record.FieldKey;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws one value, under what it was if it has changed. Its item is its row's id. */
final class ExampleCell extends TableCell<String, String> {
    static final String EMPTY = "(empty)";
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");

    private final ExamplesViewModel model;
    private final FieldKey field;
    private final ObservableValue<@Nullable Position> editing;
    private final TextField editor;
    private final Label before = Labels.of("", "before");
    private final Label value = Labels.of("", "after");
    private final FontIcon icon = new FontIcon();
    private final VBox lines = Layouts.lines(0, before, value);

    /** The cell that is {@code editing} shows the {@code editor}. */
    ExampleCell(
            ExamplesViewModel model,
            FieldKey field,
            ObservableValue<@Nullable Position> editing,
            TextField editor,
            Consumer<Position> edit) {
        this.model = model;
        this.field = field;
        this.editing = editing;
        this.editor = editor;
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        setOnMouseClicked(click -> {
            if (click.getClickCount() == 2 && !isEmpty() && editing.getValue() == null) {
                edit.accept(new Position(getItem(), field));
            }
        });
        editing.subscribe(this::draw);
        model.onChange(this::draw);
    }

    @Override
    protected void updateItem(String rowId, boolean empty) {
        super.updateItem(rowId, empty);
        draw();
    }

    private void draw() {
        if (isEmpty() || getItem() == null || !model.has(getItem())) {
            setGraphic(null);
            setTooltip(null);
            setAccessibleText(null);
            pseudoClassStateChanged(MARKED, false);
            return;
        }
        var at = new Position(getItem(), field);
        GridCell cell = model.cell(at);
        setGraphic(at.equals(editing.getValue()) ? editor : lines);
        boolean marked = cell.state() != State.PLAIN && cell.state() != State.LOCKED;
        Layouts.show(before, cell.before() != null && !cell.before().isEmpty());
        before.setText(cell.before() == null ? "" : cell.before().replace('\n', ' '));
        value.setText(marked && cell.value().isEmpty() ? EMPTY : cell.value().replace('\n', ' '));
        Ikon symbol = switch (cell.state()) {
            case PLAIN -> null;
            case LOCKED -> Feather.LOCK;
            case WRONG -> Tone.DANGER.icon();
            case CHANGED, PROPOSED -> Feather.CORNER_DOWN_RIGHT;
            case UNSURE -> Feather.HELP_CIRCLE;
            case TYPED -> Feather.EDIT_3;
        };
        if (symbol != null) {
            icon.setIconCode(symbol);
        }
        value.setGraphic(symbol == null ? null : icon);
        Tone tone = switch (cell.state()) {
            case PLAIN, LOCKED, CHANGED -> Tone.NEUTRAL;
            case WRONG -> Tone.DANGER;
            case UNSURE -> Tone.WARNING;
            case PROPOSED, TYPED -> Tone.INFO;
        };
        tone.applyTo(this);
        pseudoClassStateChanged(MARKED, tone != Tone.NEUTRAL);

        String change = (cell.before() == null ? "" : cell.before() + " → ") + cell.value();
        setAccessibleText(field + " in row " + model.label(at.rowId()));
        setAccessibleHelp((change + "\n" + cell.note()).strip());
        if (getAccessibleHelp().isEmpty()) {
            setTooltip(null);
        } else if (getTooltip() == null) {
            setTooltip(new Tooltip(getAccessibleHelp()));
        } else {
            getTooltip().setText(getAccessibleHelp());
        }
    }
}
