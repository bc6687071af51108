package dev.sluice.desktop.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class StepListFormTest {
    @AutoClose
    private static final ViewModelFixture FIXTURE = new ViewModelFixture();

    private static final StepEditing EDITING =
            StepEditing.withoutTrial(FIXTURE.workspace(), null, FXCollections.observableArrayList());

    @BeforeAll
    static void startJavaFx() {
        Fx.start();
    }

    @Test
    void givesBackTheStepsThatItWasGiven() {
        JsonNode steps = json("""
                [{'transformation_fn': 'Transformation.JSON.replace_value',
                  'transformation_params': {'key': '$.a.b', 'from': 12345678901234567890.10, 'to': null,
                    'when': {'or': [
                      {'check': {'key': 'x', 'operator': 'not_exists'}},
                      {'check': {'key': 'x', 'operator': 'in', 'value': ['EUR', 2]}},
                      {'check': {'key': 'x', 'operator': 'in', 'value': '$.allowed'}},
                      {'and': [{'check': {'key': '$meta.line', 'operator': 'gt', 'value': 5}},
                               {'check': {'key': 'y', 'operator': 'et', 'value': '$.z'}}]}]}}},
                 {'transformation_fn': 'Transformation.JSON.trim', 'transformation_params': {}},
                 {'transformation_fn': 'Transformation.JSON.keep_keys', 'transformation_params': {'keys': ['a', 'b']}},
                 {'transformation_fn': 'Transformation.JSON.mask', 'transformation_params': {'key': 'a', 'keepLast': 4}},
                 {'transformation_fn': 'Transformation.JSON.add_key',
                  'transformation_params': {'key': 'k', 'value': {'list': [true, '']}}}]
                """);

        assertThat(read(steps)).map(Json::text).contains(Json.text(steps));
    }

    @Test
    void aStepOnOneFieldCanBecomeOneOnSeveral() {
        Optional<ArrayNode> steps = Fx.get(() -> {
            var form = new StepListForm(EDITING, () -> {});
            form.setSteps(
                    json(
                            "[{'transformation_fn': 'change_case', 'transformation_params': {'key': 'a', 'case': 'title', 'to': 'b'}}]"));
            form.lookupAll(".button").stream()
                    .map(Button.class::cast)
                    .filter(button -> "Use on several fields".equals(button.getText()))
                    .forEach(Button::fire);
            return form.read();
        });

        assertThat(steps.orElseThrow().at("/0/transformation_params"))
                .isEqualTo(json("{'keys': ['a'], 'case': 'title'}"));
    }

    @Test
    void hasAFormForEveryKindOfStep() {
        for (StepKind kind : Steps.KINDS) {
            Set<String> captions = Fx.get(() -> new StepForm(kind, Json.object(), EDITING, 1, () -> {})
                    .lookupAll(".field-label").stream()
                            .map(label -> ((Label) label).getText().replace(" (optional)", ""))
                            .collect(Collectors.toSet()));

            assertThat(captions)
                    .containsAll(kind.parameters().stream()
                            .map(StepKind.Parameter::label)
                            .toList());
        }
    }

    @Test
    void givesNothingWhileAStepIsIncompleteOrTheEngineRefusesIt() {
        assertThat(read(json("[{'transformation_fn': 'remove_key'}]"))).isEmpty();
        assertThat(read(json("[{'transformation_fn': 'remove_key', 'transformation_params': {'key': '$.a['}}]")))
                .isEmpty();
    }

    private static Optional<ArrayNode> read(JsonNode steps) {
        return Fx.get(() -> {
            var form = new StepListForm(EDITING, () -> {});
            form.setSteps(steps);
            return form.read();
        });
    }

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'), JsonNode.class);
    }
}
