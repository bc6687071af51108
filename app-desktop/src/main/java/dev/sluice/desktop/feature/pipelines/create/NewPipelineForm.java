package dev.sluice.desktop.feature.pipelines.create;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.Map;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;

/** The dialog that asks where a new pipeline goes, what it is called and what it starts from. */
public final class NewPipelineForm {

    @FXML
    ComboBox<String> organisation;

    @FXML
    ComboBox<String> project;

    @FXML
    TextField name;

    @FXML
    TextField code;

    @FXML
    StackPane source;

    @FXML
    Callout message;

    private final Sheet sheet;

    public NewPipelineForm(
            NewPipelineViewModel model, PipelineOrigin origin, Consumer<NewPipelineViewModel.Created> onCreated) {
        Button create = Buttons.primary("Create", () -> model.create(origin::definition, onCreated));
        create.disableProperty().bind(model.submission.busy);
        sheet = new Sheet(origin.title(), Fxml.load(this), create);
        sheet.setPrefWidth(900);
        model.submission.onAccepted(sheet::close);
        message.bind(model.submission.message);
        origin.placeWith(model);
        source.getChildren().add(origin.view());

        name.textProperty().bindBidirectional(model.name);
        code.textProperty().bindBidirectional(model.code);
        model.suggestName("", origin.suggestedName().getValue());
        origin.suggestedName().subscribe(model::suggestName);
        organisation.getItems().setAll(model.organisations());
        if (organisation.getItems().isEmpty()) {
            organisation.setPromptText("such as acme");
            project.setPromptText("such as sales");
        }
        model.organisation.subscribe(_ -> {
            // Replacing a box's items can change its text, which is therefore put back.
            String typed = model.project.get();
            project.getItems().setAll(model.projects());
            model.project.set(typed);
        });
        Map.of(organisation, model.organisation, project, model.project).forEach((box, text) -> {
            box.setValue(text.get().isEmpty() ? null : text.get());
            box.getEditor().textProperty().bindBidirectional(text);
            text.subscribe(_ -> origin.offer(model.connectors()));
        });
    }

    public Sheet sheet() {
        return sheet;
    }
}
