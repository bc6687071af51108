package dev.sluice.desktop.feature.failures.common;

import dev.sluice.desktop.ui.control.Labels;
import java.util.Objects;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** An input for the most records that a replay may send in a second. */
public final class RateLimitField extends HBox {
    private final TextField input = new TextField();

    public RateLimitField() {
        super(8);
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(USE_PREF_SIZE);
        input.setPromptText("No limit");
        input.setPrefWidth(80);
        input.setTextFormatter(new TextFormatter<>(RateLimitField::rejectNonNumbers));
        Label caption = Labels.of("Records a second", "muted");
        caption.setLabelFor(input);
        getChildren().addAll(caption, input);
    }

    /** Null for no limit. */
    public @Nullable Integer value() {
        return input.getText().isEmpty() ? null : Integer.valueOf(input.getText());
    }

    public void setValue(@Nullable Integer rate) {
        input.setText(Objects.toString(rate, ""));
    }

    /** Undoes any typing that would not leave a whole number above zero. */
    private static TextFormatter.Change rejectNonNumbers(TextFormatter.Change change) {
        if (!change.getControlNewText().matches("|[1-9][0-9]{0,5}")) {
            change.setText("");
            change.setRange(change.getRangeStart(), change.getRangeStart());
            change.selectRange(change.getControlAnchor(), change.getControlCaretPosition());
        }
        return change;
    }
}
