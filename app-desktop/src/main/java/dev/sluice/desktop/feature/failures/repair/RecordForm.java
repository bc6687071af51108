package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.TypedText;
import dev.sluice.desktop.ui.form.ValueField;
import dev.sluice.domain.model.record.FieldKey;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A record as a form. The failed value is marked until it changes. A large record shows some fields and a search. */
final class RecordForm extends VBox {
    private static final int MAX_ROWS = 60;
    private static final int ROWS_IN_VIEW = 9;
    private static final double ROW_HEIGHT = 36;

    private final RecordDraft draft;
    private final Optional<FieldKey> failedField;
    private final Optional<TypedText> failedValue;
    private final Runnable onChange;
    private final GridPane grid = new GridPane();
    private final SearchField search = new SearchField();
    private final Label rest = Labels.of("", "small-print");
    private final TextField newName = new TextField();
    private final Label newNameError = Labels.paragraph("", "small-print");
    private final ScrollPane scroll = Layouts.scrolling(new VBox(6, grid, rest));
    private final Map<FieldKey, ValueField> inputs = new HashMap<>();

    RecordForm(RecordDraft draft, Optional<FieldKey> failedField, Runnable onChange) {
        super(8);
        this.draft = draft;
        this.failedField = failedField;
        this.onChange = onChange;
        failedValue = failedField.filter(draft.keys()::contains).map(draft::get);
        setMinHeight(0);
        grid.getStyleClass().add("record-form");
        var values = new ColumnConstraints();
        values.setHgrow(Priority.ALWAYS);
        grid.getColumnConstraints().addAll(List.of(new ColumnConstraints(170), values));
        search.setPromptText("Find a field");
        search.query().addListener((_, _, _) -> fill());
        Layouts.show(search, draft.keys().size() > ROWS_IN_VIEW);
        newName.setPromptText("Name of a new field");
        newName.setPrefWidth(170);
        newName.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
                addField();
            }
        });
        Button add = Buttons.plain("Add the field", this::addField);
        add.disableProperty().bind(newName.textProperty().isEmpty());
        getChildren().addAll(search, scroll, new HBox(12, newName, add, newNameError));
        fill();
    }

    /** Puts the caret in the failed field. */
    void focusFailedField() {
        failedField.map(inputs::get).ifPresent(Node::requestFocus);
    }

    private void fill() {
        String text = search.query().get().toLowerCase(Locale.ROOT);
        List<FieldKey> matching = draft.keys().stream()
                .filter(key -> (key + " " + draft.get(key).text())
                        .toLowerCase(Locale.ROOT)
                        .contains(text))
                .toList();
        boolean scrolls = matching.size() > ROWS_IN_VIEW;
        grid.getChildren().clear();
        inputs.clear();
        matching.stream()
                .sorted(Comparator.comparing(key -> scrolls && !isFailedField(key)))
                .limit(MAX_ROWS)
                .forEach(this::addRow);
        rest.setText(
                matching.isEmpty()
                        ? "No field matches."
                        : "And " + Formats.count(matching.size() - MAX_ROWS, "more field")
                                + ". Find them by name or value.");
        Layouts.show(rest, matching.size() > MAX_ROWS || (matching.isEmpty() && !text.isEmpty()));
        scroll.setMaxHeight(ROW_HEIGHT * (ROWS_IN_VIEW + 0.5));
    }

    private void addRow(FieldKey key) {
        Label name = Labels.of(key.toString(), "mono");
        name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        name.setTooltip(new Tooltip(key.toString()));
        var value = new ValueField(key.toString(), draft.get(key), () -> {
            draft.set(key, Objects.requireNonNull(inputs.get(key)).typed());
            mark(key, name);
            onChange.run();
        });
        Button remove = Buttons.icon(Feather.X, "Remove " + key, () -> {
            draft.remove(key);
            fill();
            onChange.run();
        });
        grid.addRow(inputs.size(), name, value, remove);
        inputs.put(key, value);
        mark(key, name);
    }

    private void mark(FieldKey key, Label name) {
        if (isFailedField(key)) {
            boolean unchanged = failedValue.equals(Optional.of(draft.get(key)));
            name.getStyleClass().setAll("label", "mono", "toned");
            name.setGraphic(new FontIcon(unchanged ? Feather.ALERT_CIRCLE : Feather.EDIT_2));
            (unchanged ? Tone.DANGER : Tone.INFO).applyTo(name);
            Objects.requireNonNull(inputs.get(key)).setFaulty(unchanged);
        }
    }

    private void addField() {
        if (newName.getText().isBlank()) {
            return;
        }
        try {
            FieldKey key = FieldKey.parse(newName.getText().strip());
            draft.addField(key);
            newName.clear();
            newNameError.setText("");
            search.search(draft.keys().size() > ROWS_IN_VIEW && search.isVisible() ? key.toString() : "");
            fill();
            Optional.ofNullable(inputs.get(key)).ifPresent(Node::requestFocus);
            onChange.run();
        } catch (IllegalArgumentException notAKey) {
            newNameError.setText(notAKey.getMessage());
        }
    }

    private boolean isFailedField(FieldKey key) {
        return failedField.equals(Optional.of(key));
    }
}
