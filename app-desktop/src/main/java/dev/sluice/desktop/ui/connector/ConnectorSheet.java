package dev.sluice.desktop.ui.connector;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Creates or changes one connector, and tests it as it is typed. Its fields follow from the kind's own description. */
public final class ConnectorSheet {
    private static final int WIDTH = 600;
    private static final int FORM_HEIGHT = 330;

    private final ConnectorViewModel model;
    private final ComboBox<ConnectorType> kind;
    private final VBox form = new VBox(12);

    private final List<SettingField> fields = new ArrayList<>();
    private final Sheet sheet;
    private ObjectNode untouched = Json.object();

    /** {@code kinds} says which kinds a new connector may be of. */
    public ConnectorSheet(ConnectorViewModel model, Predicate<ConnectorType> kinds, Consumer<ConnectorInfo> onSaved) {
        kind = Inputs.choice(
                Stream.of(ConnectorType.values())
                        .filter(type -> !type.isBuiltIn() && kinds.test(type))
                        .toList(),
                ConnectorType::label);
        this.model = model;
        ConnectorInfo stored = model.stored;
        if (stored != null) {
            kind.setValue(stored.type());
        }
        VBox findings = Callout.column(model.findings);
        model.flaws.subscribe(flaws -> fields.forEach(field -> field.showErrors(flaws)));
        HBox identity = Layouts.row(Layouts.field("Name", Inputs.text(model.name, "")), Layouts.field("Kind", kind));

        Layouts.show(identity, stored == null);
        form.setPadding(new Insets(2, 14, 2, 2));
        var scroll = new ScrollPane(form);
        scroll.setFitToWidth(true);
        scroll.setPrefViewportHeight(FORM_HEIGHT);
        Button test = Buttons.plain("Test connection", this::test);
        Button save = Buttons.primary(
                "Save connector",
                () -> model.save(definition(), saved -> {
                    sheet().close();
                    onSaved.accept(saved);
                }));
        List.of(test, save).forEach(button -> button.disableProperty().bind(model.submission.busy));
        sheet = new Sheet(
                stored == null
                        ? "New connector"
                        : stored.name() + " (" + stored.type().label() + ")",
                new VBox(12, identity, scroll, findings),
                test,
                save);
        sheet.setPrefWidth(WIDTH);
        sheet.setOnCancel(() -> model.cancel(!definition().equals(untouched), sheet::close));
        kind.valueProperty().subscribe(this::showFields);
    }

    public Sheet sheet() {
        return sheet;
    }

    /** A value that the test offers is filled in when the user confirms it, and the test is repeated. */
    public void test() {
        model.test(definition(), offer -> {
            fields.forEach(field -> field.take(offer));
            test();
        });
    }

    private void showFields(ConnectorType type) {
        fields.clear();
        type.connectorSettings().forEach(setting -> fields.add(new SettingField(setting, model)));
        form.getChildren().setAll(fields.stream().map(SettingField::view).toList());
        model.findings.set(List.of());
        model.flaws.set(List.of());
        untouched = definition();
    }

    private ObjectNode definition() {
        ObjectNode definition = Json.object().put("type", kind.getValue().code());
        fields.forEach(field -> field.writeTo(definition));
        return definition;
    }
}
