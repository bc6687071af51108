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
