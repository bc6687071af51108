package dev.sluice.desktop.feature.failures;

import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An analyst takes an untidy file from its held receipt to the right values in the target, and types only values. */
@Tag("slow")
class RepairWalkTest {
    private static final int ROWS = 2410;
    private static final List<String> UNITS = List.of(" oz.", " ounce", " oz", " OZ.", " oz.");
    private static final List<String> SIZES = List.of("12.0", "16.0", "12.0", "8.4", "19.2", "12.0", "24.0");
    private static final List<String> CITIES = List.of("Bend", "San Diego", "Grand Rapids", "Austin", "Boulder");
    private static final List<String> STATES = List.of("OR", "CA", "MI", "TX", "CO");
    private static final List<String> NAMES = List.of("Harbour Pale", "Night Shift Stout", "Öl No. 9", "Hop & Stone");

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef beers = project.pipeline("beers");
    private ConsoleDriver console;
    private int clicks;

    @Test
    void aHeldFileIsMendedInUnderFifteenClicks(@TempDir Path folder) throws IOException {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: beers
                    schema:
                      fields:
                        - {name: id, type: int, required: true}
                        - {name: ounces, type: decimal, required: true}
                        - {name: abv, type: decimal}
                        - {name: ibu, type: int}
                        - {name: batch, type: string, pattern: "[A-Z]{2}-[0-9]{4}"}
                        - {name: city, type: string}
                        - {name: state, type: string, required: true}
                    startNodeId: store
                    nodes: {store: {type: end, target_id: beers}}
                    targets: {beers: {connector: local-mongodb, collection: beers}}
                """);
        Path file = Files.write(
                folder.resolve("beers.csv"),
                Stream.concat(
                                Stream.of("id,name,ounces,abv,ibu,batch,city,state"),
                                IntStream.rangeClosed(1, ROWS).mapToObj(RepairWalkTest::written))
                        .toList());
        String runId = runtime.cli("ingest", file.toString(), "--pipeline", beers.toString(), "--wait", "--json")
                .json()
                .path("runId")
                .asText();

        try (var opened =
                new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder.resolve("console"))) {
            console = opened;
            console.shrink();
            console.go(Place.failuresOfRun(beers, runId));
            console.sees("beers.csv is held after 1,000 rows, and the rest is unread.", "Repair and resume…");
            console.snapshot("repair-held");
            console.go(Place.receipt(beers, runId));
            console.sees("Repair the failed rows…");
            console.snapshot("repair-receipt");
            mend();
        }

        assertThat(clicks).isLessThan(15);
        assertThat(runtime.data(project)
                        .getCollection("beers")
                        .find()
                        .map(RepairWalkTest::stored)
                        .into(new ArrayList<>()))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, ROWS)
                        .mapToObj(RepairWalkTest::meant)
                        .toList());
    }

    @Test
    void swappedColumnsAreLearnedAsOneRule(@TempDir Path folder) throws IOException {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: beers
                    schema: {fields: [{name: city, type: string}, {name: state, type: string, pattern: "[A-Z]{2}"}]}
                    startNodeId: store
                    nodes: {store: {type: end, target_id: beers}}
                    targets: {beers: {connector: local-mongodb, collection: beers}}
                """);
        Path file = Files.writeString(
                folder.resolve("swapped.csv"),
                "city,state\n" + "Gary,IN\n".repeat(20) + "OR,Bend\nTX,Austin\nCO,Boulder\n");
        String runId = runtime.cli("ingest", file.toString(), "--pipeline", beers.toString(), "--wait", "--json")
                .json()
                .path("runId")
                .asText();
        try (var opened =
                new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder.resolve("console"))) {
            console = opened;
            console.shrink();
            console.go(Place.receipt(beers, runId));
            click("Repair the failed rows…");
            correct("state", 21, "OR");
            correct("city", 21, "Bend");
            Label passing = console.find(Label.class, "3 would pass");
            console.snapshot("repair-swap");
            console.eventually(() -> assertThat(
                            Fx.get(() -> passing.getScene().getRoot().lookupAll(".example-grid .after .text").stream()
                                    .map(drawn -> ((Text) drawn).getText())
                                    .toList()))
                    .contains("Bend", "Austin", "Boulder"));
            assertThat(console.text()).containsOnlyOnce("is like the wrong values");
            click("Save and replay");
            console.sees("Replay finished: 3 delivered");
        }
        assertThat(runtime.data(project)
                        .getCollection("beers")
                        .find()
                        .map(row -> row.get("city") + " " + row.get("state")))
                .contains("Bend OR", "Austin TX", "Boulder CO");
    }

    private void mend() {
        click("Repair the failed rows…");
        console.sees("ounces: Keep the number", "ibu: Treat \"N/A\" as empty", "state: Move the value", "Drops data");
        console.sees("Nothing was written or sent.");
        console.eventually(() -> assertThat(console.row("Bend OR")).contains("Bend", "OR"));
        console.snapshot("repair-suggestions");

        int can = idOfRowWith("Alumi-Tek");
        correct("ounces", can, SIZES.get(can % 7));
        console.sees("Learned from you");
        int reversed = idOfRowWith("/or");
        correct("batch", reversed, batch(reversed));
        console.find(Label.class, "1,000 would pass");
        console.snapshot("repair-learned");
        while (console.text().contains("Sluice is unsure") && clicks < 15) {
            click("Next to check");
            console.snapshot("repair-unsure");
            click("This is right");
            console.seesNo("Learning from your corrections");
        }
        console.find(Label.class, "1,000 would pass");
        Button main = console.find(Button.class, "Save, replay and resume");
        assertThat(Fx.get(() -> List.copyOf(main.getStyleClass()))).contains(Styles.ACCENT);
        console.snapshot("repair");

        click("Save, replay and resume");
        console.sees("Replay finished: 1,000 delivered");
        console.sees("beers.csv is read to its end: 2,410 rows, and none is left to mend.");
        console.snapshot("repair-done");
        System.out.println("The file was mended in " + clicks + " clicks.");
    }

    /** The grid names a row by its line, which follows the header. */
    private int idOfRowWith(String text) {
        List<String> row = console.row(text);
        assertThat(row).as("A row with %s in:%n%s", text, console.text()).isNotEmpty();
        return Integer.parseInt(row.getFirst()) - 1;
    }

    private void correct(String field, int id, String value) {
        click(field + " in row " + (id + 1));
        console.write(value);
        console.press(KeyCode.ENTER);
        console.seesNo("Learning from your corrections");
    }

    private void click(String name) {
        clicks++;
        console.click(name);
    }

    private static String written(int id) {
        String state = STATES.get(id % 5);
        boolean slid = id % 15 == 0 || id % 19 == 0;
        return String.join(
                ",",
                String.valueOf(id),
                NAMES.get(id % 4),
                SIZES.get(id % 7) + (id % 11 == 0 ? " oz. Alumi-Tek" : UNITS.get(id % 5)),
                abv(id) + (id % 4 == 1 ? "%" : ""),
                id % 5 < 2 ? "N/A" : String.valueOf(10 + id % 90),
                id % 3 == 0 ? lot(id) + "/" + state.toLowerCase(Locale.ROOT) : batch(id),
                CITIES.get(id % 5) + (slid ? " " + state : ""),
                slid ? "" : state);
    }

    private static String meant(int id) {
        return String.join(
                ",",
                String.valueOf(id),
                NAMES.get(id % 4),
                plain(SIZES.get(id % 7)),
                plain(abv(id)),
                id % 5 < 2 ? "null" : String.valueOf(10 + id % 90),
                batch(id),
                CITIES.get(id % 5),
                STATES.get(id % 5));
    }

    private static String stored(Document beer) {
        return Stream.of("id", "name", "ounces", "abv", "ibu", "batch", "city", "state")
                .map(beer::get)
                .map(value -> value instanceof Number ? plain(value.toString()) : String.valueOf(value))
                .collect(Collectors.joining(","));
    }

    private static String abv(int id) {
        return "0.0" + (40 + id % 53);
    }

    /**
     * Which failures are newest, and so in the grid, differs from run to run. The corrected batch is one of Oregon, so
     * each of those has a short lot, from which the leading zeros can be learned.
     */
    private static int lot(int id) {
        return id * 7 % (id % 5 == 0 ? 1000 : 1500);
    }

    private static String batch(int id) {
        return "%s-%04d".formatted(STATES.get(id % 5), lot(id));
    }

    private static String plain(String number) {
        return new BigDecimal(number).stripTrailingZeros().toPlainString();
    }
}
