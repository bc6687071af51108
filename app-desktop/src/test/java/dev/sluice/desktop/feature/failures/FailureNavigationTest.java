package dev.sluice.desktop.feature.failures;

import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Navigation by keys and between screens, while a pipeline has failures. */
@Tag("slow")
class FailureNavigationTest {
    private static final String LONG_NAME = "closing-prices-of-the-first-quarter-as-corrected.csv";

    private StockPriceProject stocks;
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        stocks = new StockPriceProject(SharedRuntime.get(), folder);
        stocks.load(
                LONG_NAME,
                Stream.of(
                        StockPriceProject.row(1, "n/a"),
                        StockPriceProject.row(2, "n/a"),
                        StockPriceProject.row(3, "-1")));
        console = stocks.openConsole();
        console.sees("3 failures\n", "As it arrived");
    }

    @AfterEach
    void close() {
        try (var _ = stocks) {
            console.close();
        }
    }

    @Test
    void theSearchKeyPrefersAScreensOwnSearchToTheTreesFilter() {
        searchKeyGoesTo("Search failures");
        console.go(Place.of(Section.FILES));
        searchKeyGoesTo("Search by file name or token");
        console.go(Place.of(Section.PIPELINES));
        searchKeyGoesTo("Filter pipelines");
    }

    @Test
    void aReplayThatWouldFailLeadsToARepairAndEscapeLeavesBoth() {
        console.press(KeyCode.SHORTCUT, KeyCode.R);
        console.sees("2 records would fail again", "Others would fail for other causes");
        console.type("Records a second", "5");
        console.press(KeyCode.ESCAPE);
        console.seesNo("Records a second");

        console.press(KeyCode.SHORTCUT, KeyCode.R);
        console.click("Repair instead…");
        console.click("Outcomes");
        console.sees("Repair and replay", "Example 1 of");
        Fx.run(console.find(ListView.class, "Outcomes")::requestFocus);
        console.press(KeyCode.ESCAPE);
        console.seesNo("Records a second");
    }

    @Test
    void aClickAnywhereOnADayOpensTheCalendarAndEscapeClosesOnlyThat() {
        console.click("Filter by step, file or run");
        DatePicker from = console.find(DatePicker.class, "First day");
        console.click("First day");
        console.eventually(() -> assertThat(Fx.get(from::isShowing)).isTrue());
        console.press(KeyCode.ESCAPE);
        console.eventually(() -> assertThat(Fx.get(from::isShowing)).isFalse());
        console.sees("Filter the failures");
    }

    @Test
    void aCorrectedValueIsNoLongerMarkedAsFailed() {
        console.click("Edit and replay");
        TextField close = console.find(TextField.class, "close");
        String failedValue = Fx.get(close::getText);
        assertThat(isMarked(close)).isTrue();
        console.type("close", "12.5");
        console.sees("This record would pass.");
        assertThat(isMarked(close)).isFalse();
        console.snapshot("failures-edit-corrected");
        console.type("close", failedValue);
        assertThat(isMarked(close)).isTrue();
    }

    @Test
    void otherScreensCallThePipelineByItsNames() {
        console.go(Place.of(Section.FILES, stocks.prices));
        console.sees("Receipts", "Acme › Markets › Stock prices");
        console.go(Place.of(Section.PIPELINES, stocks.prices));
        console.sees("Acme › Markets  ›");
        console.go(Place.of(Section.OVERVIEW, stocks.prices));
        console.sees("New cause · Stock prices");
    }

    @Test
    void theEditorShowsEachStoredFailuresLineHoweverLongItsFilesName() {
        console.go(Place.of(Section.PIPELINES, stocks.prices));
        console.click("Use stored failures");
        Label source = console.find(Label.class, LONG_NAME + ":4");
        console.snapshot("editor-stored-failures");

        assertThat(onScreen(console.find(ListView.class, "Sample records")).contains(onScreen(source)))
                .isTrue();
    }

    private void searchKeyGoesTo(String prompt) {
        TextField search = console.find(TextField.class, prompt);
        console.press(KeyCode.SHORTCUT, KeyCode.F);
        console.eventually(() -> assertThat(Fx.get(search::isFocused)).isTrue());
    }

    private static boolean isMarked(Node input) {
        return Fx.get(() -> input.getPseudoClassStates().contains(Styles.STATE_DANGER));
    }

    private static Bounds onScreen(Node node) {
        return Fx.get(() -> node.localToScene(node.getLayoutBounds()));
    }
}
