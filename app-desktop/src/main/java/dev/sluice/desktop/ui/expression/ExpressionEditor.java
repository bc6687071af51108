package dev.sluice.desktop.ui.expression;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.ChoicePicker;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.record.FieldKey;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javafx.beans.Observable;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The input for an expression or a template. Its message has room of its own, so nothing moves when one appears. */
public final class ExpressionEditor extends VBox {

    private static final double MESSAGE_HEIGHT = 48;

    private final ExpressionArea area;
    private final ExpressionViewModel model;
    private final Dialogs dialogs;

    private ExpressionEditor(
            Syntax syntax, Workspace workspace, String initial, List<String> keys, Supplier<Callable<Message>> trial) {
        super(4);
        dialogs = workspace.dialogs();
        area = new ExpressionArea(syntax, initial, () -> fields(keys));
        area.accessibleTextProperty().bind(accessibleTextProperty());
        model = new ExpressionViewModel(syntax, workspace.background(), trial);
        Label message = Labels.withTooltip(Labels.paragraph("", "toned", "expression-message"), "");
        message.setAlignment(Pos.TOP_LEFT);
        message.setMinHeight(MESSAGE_HEIGHT);
        message.setPrefHeight(MESSAGE_HEIGHT);
        message.setMaxHeight(MESSAGE_HEIGHT);
        message.getTooltip().textProperty().bind(message.textProperty());
        // An edit clears the marks, so an equal status must be shown again.
        model.status.addListener((Observable _) -> show(message));
        Button field =
                Buttons.inline("Insert a field…", () -> pick("Insert a field", Feather.COLUMNS, area.fieldChoices()));
        Button function = Buttons.inline("Functions…", () -> {
            Sheet sheet = pick("Insert a function", Feather.CODE, area.functionChoices());
            sheet.setNote(Labels.of(syntax.examplesNote(), "small-print"));
            sheet.setPrefWidth(720);
        });
        getChildren().addAll(area, message, new HBox(12, field, function));
        area.textProperty().addListener((_, _, _) -> refresh());
        sceneProperty().addListener((_, _, _) -> refresh());
    }

    /**
     * {@code keys} are the fields to offer, and may change. {@code trial} is asked on the UI thread, after each edit, for
     * work that says what the text gives for a sample record.
     */
    public static ExpressionEditor ofExpression(
            Workspace workspace, String initial, List<String> keys, Supplier<Callable<Message>> trial) {
        return new ExpressionEditor(new ExpressionSyntax(), workspace, initial, keys, trial);
    }

    /** As {@link #ofExpression}, for the template of a join. */
    public static ExpressionEditor ofTemplate(
            Workspace workspace, String initial, List<String> keys, Supplier<Callable<Message>> trial) {
        return new ExpressionEditor(new TemplateSyntax(), workspace, initial, keys, trial);
    }

    public ObservableValue<String> text() {
        return area.textProperty();
    }

    /** Tries the text again, as after a change of the sample. */
    public void refresh() {
        if (getScene() == null) {
            model.stop();
        } else {
            model.check(area.getText());
        }
    }

    private void show(Label label) {
        ExpressionViewModel.Status status = model.status.get();
        Tone tone = status.message().tone();
        tone.applyTo(label);
        label.setText(status.message().text());
        label.setGraphic(tone == Tone.NEUTRAL ? null : new FontIcon(tone.icon()));
        area.setMarks(status.marks());
        area.pseudoClassStateChanged(Styles.STATE_DANGER, !status.runs());
    }

    private Sheet pick(String title, Ikon icon, List<Completion> offers) {
        Sheet sheet = new ChoicePicker(
                        title,
                        offers.stream()
                                .map(offer -> new ChoicePicker.Choice(
                                        offer.heading(),
                                        icon,
                                        Tone.INFO,
                                        offer.label(),
                                        offer.hint(),
                                        "",
                                        () -> area.apply(offer)))
                                .toList())
                .sheet();
        dialogs.open(sheet);
        return sheet;
    }

    /** A key that is still being typed elsewhere in the draft may be no path yet. */
    private static List<FieldKey> fields(List<String> keys) {
        return keys.stream()
                .map(key -> {
                    try {
                        return FieldKey.parse(key);
                    } catch (IllegalArgumentException notAPath) {
                        return FieldKey.named(key);
                    }
                })
                .toList();
    }
}
