package dev.sluice.desktop.ui.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.examples.GridCell.Position;
import dev.sluice.desktop.ui.examples.GridCell.State;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.step.Steps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ExamplesViewModelTest {
    private final ViewModelFixture fixture = new ViewModelFixture();
    private ExamplesViewModel model =
            ExamplesViewModel.forRepair(fixture.workspace().background());
    private final List<ExampleRow> rows = new ArrayList<>();

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void oneCorrectionFillsInTheWrongCellsAndLeavesValidAndLaterOnesAlone() {
        load("price,note", "!1250 cents,a", "!399 cents,b", "12.50,!c", "!70 cents,d");
        type(0, "price", "12.5");

        assertThat(column("price")).containsExactly("12.5", "3.99", "12.50", "0.7");
        assertThat(model.cell(at(1, "price")).before()).isEqualTo("399 cents");
        assertThat(model.cell(at(2, "note")).state()).isEqualTo(State.WRONG);
        assertThat(model.correctedAlone()).isEmpty();
        assertThat(repaired("price", "5 cents")).hasToString("{\"price\":0.05}");
        assertThat(repaired("price", "300")).hasToString("{\"price\":\"300\"}");
        assertThat(repaired("price", "5 dollars")).hasToString("{\"price\":\"5 dollars\"}");

        model.takeBack(at(0, "price"));
        assertThat(model.steps()).isEmpty();
        assertThat(model.cell(at(1, "price")).state()).isEqualTo(State.WRONG);
    }

    @Test
    void aRoundExampleDoesNotTeachToCutOffFractions() {
        load("price", "!12.0 oz. can", "!8.4 oz. can", "!19.2 oz. can");
        type(0, "price", "12");

        assertThat(column("price")).containsExactly("12", "8.4", "19.2");
    }

    @Test
    void aValidValueOfTheSameShapeIsLeftAlone() {
        load("price,note", "!12.5,a", "!45.5,b", "0.25,!c", "!30.5,d", "0.5,!e");
        type(0, "price", "0.125");
        type(1, "price", "0.455");

        assertThat(column("price")).containsExactly("0.125", "0.455", "0.25", "0.305", "0.5");
    }

    @Test
    void aValidCellTeachesOnlyBesideAWrongOneThatIsCorrectedToo() {
        load("city,state,note", "Bend OR,!,a", "Gary IN,!,b", "San Diego,CA,!c", "Santa Fe NM,!,d");
        type(0, "city", "Bend");
        assertThat(model.steps()).isEmpty();
        assertThat(model.correctedAlone()).containsOnlyKeys("0");

        type(0, "state", "OR");
        type(3, "city", "Santa Fe");
        type(3, "state", "NM");
        assertThat(column("city")).containsExactly("Bend", "Gary", "San Diego", "Santa Fe");
        assertThat(column("state")).containsExactly("OR", "IN", "CA", "NM");
        assertThat(model.correctedAlone()).isEmpty();
    }

    @Test
    void twoColumnsThatChangedPlacesAreSwappedBack() {
        load("state,city,note", "!Bend,OR,a", "!Gary,IN,b", "CA,Fresno,!c", "!Santa Fe,NM,d");

        type(0, "state", "OR");
        type(0, "city", "Bend");

        assertThat(column("state")).containsExactly("OR", "IN", "CA", "NM");
        assertThat(column("city")).containsExactly("Bend", "Gary", "Fresno", "Santa Fe");
        assertThat(model.correctedAlone()).isEmpty();
    }

    @Test
    void unsureRowsComeFirstUntilOneIsConfirmed() {
        load("price", "!5 kg", "!7 kg", "!8 kg", "!9 lb");
        type(0, "price", "5");
        assertThat(model.unsure()).contains(at(3, "price"));
        assertThat(model.order().indexOf("3")).isLessThan(model.order().indexOf("0"));

        model.confirm(at(3, "price"));
        fixture.runUntil(() -> !model.isLearning());
        assertThat(model.unsure()).doesNotContain(at(3, "price"));
    }

    @Test
    void correctionsThatFollowNoRuleAreKeptForTheirRows() {
        load("code", "!x", "!x", "!x");
        type(0, "code", "Paris");
        model.setChecked(List.of(ExampleRow.of("2", "2", Json.object().put("code", "Paris"))));
        type(1, "code", "Rome");
        assertThat(model.cell(at(2, "code")).state()).isEqualTo(State.WRONG);

        assertThat(model.status().text()).startsWith("Sluice found no rule for code.");
        assertThat(model.steps()).isEmpty();
        assertThat(model.correctedAlone().values())
                .extracting(record -> record.path("code").asText())
                .containsExactly("Paris", "Rome");
    }

    @Test
    void aSensitiveColumnIsNeitherOverwrittenNorLearnedFrom() {
        load("card,kind", "!" + HiddenValues.MARK + ",!a", "!,!b", HiddenValues.MARK + ",!c");
        type(0, "card", "4000");
        type(1, "card", "4000");
        assertThat(model.hasCorrections()).isFalse();

        type(0, "kind", "sensitive value");
        assertThat(model.steps().toString()).doesNotContain("card");
        assertThat(column("card")).containsExactly(HiddenValues.MARK, "", HiddenValues.MARK);
    }

    @Test
    void aNewFieldIsLearnedForEveryRecord() {
        model = ExamplesViewModel.forNewField(fixture.workspace().background(), FieldKey.named("short"));
        load("name", "Mira Holt", "Jon Vale");
        type(0, "short", "Holt, M.");

        assertThat(column("short")).containsExactly("Holt, M.", "Vale, J.");
        assertThat(repaired("name", "Eva Berg").path("short").asText()).isEqualTo("Berg, E.");
    }

    /** A cell that starts with ! is wrong. */
    private void load(String header, String... lines) {
        String[] names = header.split(",", -1);
        for (String line : lines) {
            ObjectNode record = Json.object();
            Map<FieldKey, String> problems = new HashMap<>();
            String[] cells = line.split(",", -1);
            for (int i = 0; i < names.length; i++) {
                record.put(names[i], cells[i].replace("!", ""));
                if (cells[i].startsWith("!")) {
                    problems.put(FieldKey.named(names[i]), "It is wrong");
                }
            }
            String id = String.valueOf(rows.size());
            rows.add(new ExampleRow(id, id, record, record, problems));
        }
        model.setRows(rows, Set.of(FieldKey.named("price")), Set.of());
    }

    private void type(int row, String field, String text) {
        model.correct(at(row, field), text);
        fixture.runUntil(() -> !model.isLearning());
    }

    private List<String> column(String field) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> model.cell(at(row, field)).value())
                .toList();
    }

    private JsonNode repaired(String field, String value) {
        ObjectNode record = Json.object().put(field, value);
        var context = new RecordContext(
                SampleRecord.placeholderMetadata("1", Instant.EPOCH, "later.csv", 2L), Schema.NONE, Map.of());
        Steps.parseRepair(model.steps()).forEach(step -> step.apply(record, context));
        return record;
    }

    private static Position at(int row, String field) {
        return new Position(String.valueOf(row), FieldKey.named(field));
    }
}
