package dev.sluice.desktop.ui.form;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** The error text under an input. It takes no room while there is no error. */
public final class FieldErrorLabel extends Label {

    public static final String MISSING = "Fill this in.";

    private final Node input;

    public FieldErrorLabel(Node input) {
        this.input = input;
        getStyleClass().addAll("toned", "field-error");
        Tone.DANGER.applyTo(this);
        setGraphic(new FontIcon(Tone.DANGER.icon()));
        setWrapText(true);
        setMinHeight(USE_PREF_SIZE);
        Layouts.show(this, false);
    }

    /**
     * Adds a label to a {@link Layouts#field}. It shows {@link #MISSING} beside the caption, so that the form does not move
     * with the first keystroke, and any other error under the input.
     */
    public static FieldErrorLabel addTo(VBox field, Node input) {
        var label = new FieldErrorLabel(input);
        HBox caption = Layouts.row(field.getChildren().removeFirst(), Layouts.spacer());
        field.getChildren().addFirst(caption);
        label.textProperty().subscribe(text -> {
            Pane parent = MISSING.equals(text) ? caption : field;
            if (!parent.equals(label.getParent())) {
                label.setWrapText(parent.equals(field));
                parent.getChildren().add(label);
            }
        });
        return label;
    }

    public void show(List<String> messages) {
        setText(messages.stream().distinct().collect(Collectors.joining("\n")));
        Layouts.show(this, !messages.isEmpty());
        input.pseudoClassStateChanged(Styles.STATE_DANGER, !messages.isEmpty());
    }

    /** The flaws that the runtime's validator finds in one part of a pipeline. */
    static List<Flaw> flaws(JsonNode part, Function<Spec, ?> reader) {
        try {
            Spec.read(part, "It", reader);
            return List.of();
        } catch (InvalidSpecException flawed) {
            return flawed.flaws();
        }
    }
}
