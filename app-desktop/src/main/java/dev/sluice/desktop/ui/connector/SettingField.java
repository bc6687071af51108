package dev.sluice.desktop.ui.connector;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * The input for one setting of a connector. A stored secret never comes to the console: its field stays empty, and what is
 * sent for it is the placeholder that keeps it.
 */
final class SettingField {
    private static final String KEPT = "Stored. Type to replace it";

    private final Setting setting;
    private final VBox view;
    private final TextInputControl input;
    private final VBox headerRows = new VBox(6);
    private final List<Header> headers = new ArrayList<>();

    /** What is sent while nothing is typed: a stored secret's placeholder, or the text of a chosen file. */
    private JsonNode kept = MissingNode.getInstance();

    /** {@code kept} is the placeholder of a stored value. */
    private record Header(TextField name, PasswordField value, String kept) {}

    SettingField(Setting setting, ConnectorViewModel model) {
        ConnectorInfo stored = model.stored;
        this.setting = setting;
        JsonNode value =
                stored == null ? MissingNode.getInstance() : stored.definition().path(setting.name());
        String caption = setting.label() + (setting.required() ? "" : " (optional)");
        input = switch (setting.input()) {
            case SECRET -> new PasswordField();
            case LONG_TEXT, LONG_SECRET -> lines();
            default -> new TextField();
        };
        input.setPromptText(setting.help());
        if (setting.input() == Setting.Input.HEADERS) {
            value.properties()
                    .forEach(header ->
                            addHeader(header.getKey(), header.getValue().asText()));
            view = Layouts.field(
                    caption, new VBox(6, headerRows, Buttons.small("Add a header", () -> addHeader("", ""))));
            return;
        }
        view = Layouts.field(caption, setting.input() == Setting.Input.CHOICE ? choices() : input);
        if (setting.input() == Setting.Input.LONG_SECRET) {
            view.getChildren().add(Buttons.small("Choose a file…", () -> model.chooseKeyFile(this::useFile)));
        }
        input.setAccessibleText(setting.label());
        if (stored != null && stored.secrets().contains("/" + setting.name())) {
            keep(value);
        } else {
            input.setText(value.asText(""));
        }
    }

    Node view() {
        return view;
    }

    /** Does nothing if the offer is for another setting. */
    void take(Finding.Offer offer) {
        if (offer.setting().equals(setting.name())) {
            input.setText(offer.value());
        }
    }

    void writeTo(ObjectNode definition) {
        for (Header header : headers) {
            String typed = header.value().getText();
            if (!header.name().getText().isBlank() || !typed.isEmpty()) {
                definition
                        .withObjectProperty(setting.name())
                        .put(header.name().getText().strip(), typed.isEmpty() ? header.kept() : typed);
            }
        }
        JsonNode value = value();
        if (!value.isMissingNode()) {
            definition.set(setting.name(), value);
        }
    }

    /** The flaw's words are shown with the sheet's other messages. */
    void showErrors(List<Flaw> flaws) {
        input.pseudoClassStateChanged(
                Styles.STATE_DANGER,
                flaws.stream()
                        .anyMatch(flaw -> flaw.path().equals("/" + setting.name())
                                || flaw.message().startsWith(setting.name() + " ")));
    }

    private JsonNode value() {
        String text = setting.input() == Setting.Input.SECRET || setting.input() == Setting.Input.LONG_SECRET
                ? input.getText()
                : input.getText().strip();
        if (text.isEmpty()) {
            return kept;
        }
        return (setting.input() == Setting.Input.NUMBER && text.matches("\\d{1,9}"))
                ? IntNode.valueOf(Integer.parseInt(text))
                : TextNode.valueOf(text);
    }

    /** The empty choice leaves the setting out, since its default may depend on the other settings. */
    private Node choices() {
        ComboBox<String> box = Inputs.choice(
                Stream.concat(Stream.of(""), setting.choices().stream()).toList(),
                choice -> choice.isEmpty()
                        ? "Default: "
                                + (setting.help().isEmpty() ? setting.choices().getFirst() : setting.help())
                        : choice,
                input.textProperty());
        box.setMaxWidth(Double.MAX_VALUE);
        box.setAccessibleText(setting.label());
        return box;
    }

    private void useFile(String name, String text) {
        kept = TextNode.valueOf(text);
        input.clear();
        input.setPromptText("Read from " + name + ". It is not shown");
    }

    private void keep(JsonNode placeholder) {
        kept = placeholder;
        input.setPromptText(KEPT);
        if (!setting.required()) {
            Button forget = Buttons.small("Remove the stored " + setting.label().toLowerCase(Locale.ROOT), () -> {});
            forget.setOnAction(_ -> {
                kept = MissingNode.getInstance();
                input.setPromptText(setting.help());
                view.getChildren().remove(forget);
            });
            view.getChildren().add(forget);
        }
    }

    private void addHeader(String name, String placeholder) {
        var header = new Header(new TextField(name), new PasswordField(), placeholder);
        header.name().setPromptText("Authorization");
        header.name().setAccessibleText("Header name");
        // The stored value belongs to this name.
        header.name().setEditable(placeholder.isEmpty());
        header.value().setPromptText(placeholder.isEmpty() ? "Value" : KEPT);
        header.value().setAccessibleText("Header value");
        HBox.setHgrow(header.value(), Priority.ALWAYS);
        HBox row = Layouts.row(header.name(), header.value());
        row.getChildren().add(Buttons.icon(Feather.X, "Remove the header", () -> {
            headers.remove(header);
            headerRows.getChildren().remove(row);
        }));
        headers.add(header);
        headerRows.getChildren().add(row);
    }

    private static TextArea lines() {
        var area = new TextArea();
        area.setPrefRowCount(2);
        return area;
    }
}
