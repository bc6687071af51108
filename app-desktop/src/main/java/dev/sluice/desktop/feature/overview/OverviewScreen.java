package dev.sluice.desktop.feature.overview;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.repair.PendingRepairsBanner;
import dev.sluice.domain.api.StorageApi;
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
    Label barDescription;

    @FXML
    Label attentionCount;

    @FXML
    TableView<ScopedFigures.PipelineRow> table;

    private final VBox root;
    private final OverviewViewModel model;
    private final Map<Period, ToggleButton> periodButtons = new EnumMap<>(Period.class);

    public OverviewScreen(Workspace workspace) {
        root = (VBox) Fxml.load(this);
        root.getChildren().add(1, PendingRepairsBanner.of(workspace));
        model = new OverviewViewModel(workspace);

        var tiles = new SummaryTiles(model::go);
        var chart = new TrafficChart(model::go);
        var rows = new PipelineFiguresTable(table, model::go);
        var alerts = new AlertsView(new AlertsViewModel(workspace), workspace.dialogs());
        var health = new HealthView(model);
        List.of(chart, alerts).forEach(part -> VBox.setVgrow(part, Priority.ALWAYS));
        page.getChildren().addFirst(new MessageLookupView(model, search, workspace.navigator()));
        main.getChildren().addAll(0, List.of(Callout.column(model.failingSources), tiles));
        chartCard.getChildren().add(chart);
        var storage = new StorageView(model.storage, workspace.dialogs());
        workspace.rights().showIf(StorageApi.USE, storage);
        side.getChildren().addAll(alerts, health, storage);
        barDescription.textProperty().bind(chart.barDescription());
        addChoices();
        model.onFigures(scoped -> {
            tiles.show(scoped);
            chart.show(scoped);
            rows.show(scoped);
            alerts.show(scoped);
            health.show(scoped);
            showTitles(scoped);
        });
        stale.bind(model.staleWarning());
        state.watch(
                model.loader,
                "the figures",
                now -> now.figures().pipelines().isEmpty() ? noPipelines(workspace) : null);
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void show(Place place) {
        if (place.pipeline() != null) {
            model.scope.set(place.pipeline().toString());
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return Optional.of(model.scope.getValueSafe())
                .filter(path -> path.indexOf('/') != path.lastIndexOf('/'))
                .map(PipelineRef::parse);
    }

    private void addChoices() {
        ComboBox<String> scope = Inputs.choice(
                model.scopes, path -> path.isEmpty() ? "All pipelines" : path.replace("/", " › "), model.scope);
        scope.setAccessibleText("Pipelines in view");
        scope.setPrefWidth(260);
        header.getChildren().add(1, scope);
        for (Period period : Period.values()) {
            var button = new ToggleButton(OverviewLabels.of(period).button());
            button.setMinWidth(HBox.USE_PREF_SIZE);
            String outerPill = period == Period.MINUTES ? Styles.LEFT_PILL : Styles.RIGHT_PILL;
            button.getStyleClass()
                    .add(period == Period.MINUTES || period == Period.WEEK ? outerPill : Styles.CENTER_PILL);
            button.setOnAction(_ -> {
                selectPeriodButton(period);
                model.choose(period);
            });
            periodButtons.put(period, button);
            periods.getChildren().add(button);
        }
    }

    private void showTitles(ScopedFigures scoped) {
        Period period = scoped.figures().period();
        selectPeriodButton(period);
        chartTitle.setText("Records in the last " + OverviewLabels.of(period).length());
        chartNote.setText("per " + OverviewLabels.of(period).barLength());
        long withWarnings =
                scoped.rows().stream().filter(row -> !row.warnings().isEmpty()).count();
        attentionCount.setText(
                withWarnings == 0
                        ? "none needs attention"
                        : Formats.count(withWarnings) + " of "
                                + Formats.count(scoped.rows().size())
                                + (withWarnings == 1 ? " needs attention" : " need attention"));
    }

    private void selectPeriodButton(Period chosen) {
        periodButtons.forEach((period, button) -> button.setSelected(period == chosen));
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
