package dev.sluice.desktop.feature.overview;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.repair.PendingRepairsBanner;
import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Shows at a glance whether data arrives, and leads to wherever it does not. */
public final class OverviewScreen implements Screen {
    @FXML
    HBox header;

    @FXML
    SearchField search;

    @FXML
    HBox periods;

    @FXML
    Callout stale;

    @FXML
    VBox page;

    @FXML
    StatePane state;

    @FXML
    VBox main;

    @FXML
    VBox side;

    @FXML
    VBox chartCard;

    @FXML
    Label chartTitle;

    @FXML
    Label chartNote;

    @FXML
    Label reading;

    @FXML
    Label needing;

    @FXML
    TableView<ScopedFigures.PipelineRow> table;

    private final VBox root;
    private final OverviewViewModel model;
    private final Map<Period, ToggleButton> periodButtons = new EnumMap<>(Period.class);

    public OverviewScreen(Workspace workspace) {
        root = (VBox) Fxml.load(this);
        root.getChildren().add(1, new PendingRepairsBanner(workspace).view());
        model = new OverviewViewModel(workspace);
        Navigator navigator = place -> workspace.navigator().go(permitted(place, workspace.rights()));
        var tiles = new SummaryTiles(navigator);
        var chart = new TrafficChart(navigator);
        var rows = new PipelineFiguresTable(table, navigator);
        var alerts = new AlertsView(workspace);
        var health = new HealthView(workspace, navigator);
        List.of(chart, alerts).forEach(part -> VBox.setVgrow(part, Priority.ALWAYS));
        page.getChildren().addFirst(new MessageLookupView(workspace, search));
        main.getChildren().addFirst(tiles);
        chartCard.getChildren().add(chart);
        side.getChildren().addAll(alerts, health, new StorageView(workspace));
        reading.textProperty().bind(chart.barDescription());
        addChoices();
        model.onFigures(picture -> {
            tiles.show(picture);
            chart.show(picture);
            rows.show(picture);
            alerts.show(picture);
            health.show(picture);
            showTitles(picture);
        });
        showStates(workspace);
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void show(Place place) {
        if (place.pipeline() != null) {
            model.scope().set(place.pipeline().toString());
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return Optional.of(model.scope().getValueSafe())
                .filter(path -> path.indexOf('/') != path.lastIndexOf('/'))
                .map(PipelineRef::parse);
    }

    private void addChoices() {
        ComboBox<String> scope =
                ComboBoxes.of(List.of(), path -> path.isEmpty() ? "All pipelines" : path.replace("/", " › "));
        scope.setItems(model.scopes());
        scope.valueProperty().bindBidirectional(model.scope());
        scope.setAccessibleText("Pipelines in view");
        scope.setPrefWidth(260);
        header.getChildren().add(1, scope);
        for (Period period : Period.values()) {
            var button = new ToggleButton(OverviewLabels.periodButton(period));
            button.setMinWidth(HBox.USE_PREF_SIZE);
            button.getStyleClass()
                    .add(
                            period == Period.MINUTES
                                    ? Styles.LEFT_PILL
                                    : period == Period.WEEK ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
            button.setOnAction(_ -> {
                mark(period);
                model.choose(period);
            });
            periodButtons.put(period, button);
            periods.getChildren().add(button);
        }
    }

    private void showStates(Workspace workspace) {
        state.watch(
                model.loader(),
                "the figures",
                now -> now.figures().pipelines().isEmpty() ? Optional.of(noPipelines(workspace)) : Optional.empty());
        // Figures that no longer move must not pass for live ones.
        model.loader().error().subscribe(trouble -> {
            stale.hide();
            if (trouble != null) {
                model.loader()
                        .value()
                        .ifPresent(last -> stale.show(
                                Tone.WARNING,
                                "These figures are from " + Formats.time(last.at()) + ". " + trouble.message()));
            }
        });
    }

    private void showTitles(ScopedFigures picture) {
        Period period = picture.figures().period();
        mark(period);
        chartTitle.setText("Records in the last " + OverviewLabels.period(period));
        chartNote.setText("per " + OverviewLabels.barLength(period));
        long troubled =
                picture.rows().stream().filter(row -> !row.warnings().isEmpty()).count();
        needing.setText(
                troubled == 0
                        ? "none needs attention"
                        : Formats.count(troubled) + " of "
                                + Formats.count(picture.rows().size())
                                + (troubled == 1 ? " needs attention" : " need attention"));
    }

    private void mark(Period chosen) {
        periodButtons.forEach((period, button) -> button.setSelected(period == chosen));
    }

    /** Someone who may not open a connector is led to the pipeline that uses it. */
    private static Place permitted(Place place, Rights rights) {
        return rights.may(place.section().route(), place.pipeline())
                ? place
                : Place.of(Section.PIPELINES, place.pipeline());
    }

    private static Placeholder noPipelines(Workspace workspace) {
        return new Placeholder(
                Feather.ACTIVITY,
                "Nothing flows yet",
                "Create a pipeline and send it events or files. This screen then shows what arrives, what fails and"
                        + " what waits.",
                Buttons.primary("Go to Pipelines", () -> workspace.navigator().go(Place.of(Section.PIPELINES))));
    }
}
