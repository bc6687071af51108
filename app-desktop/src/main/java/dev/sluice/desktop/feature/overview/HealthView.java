package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.OverviewApi.CacheUse;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.RuntimeApi;
import java.time.Instant;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;

/** The state of each service and connector, and the cache's hit rate. */
final class HealthView extends VBox {
    private static final int CONNECTORS_IN_SIGHT = 4;
    private static final int CONNECTOR_HEIGHT = 30;

    private final TilePane services = new TilePane();
    private final ListView<ConnectorHealth> connectors = new ListView<>();
    private final Label cache = Labels.of("", "strong");

    HealthView(OverviewViewModel model) {
        getStyleClass().addAll("card", "health");
        setMinHeight(USE_PREF_SIZE);
        services.getStyleClass().add("services");
        connectors.setAccessibleText("Connectors");
        connectors.setPrefHeight(0);
        connectors.setFixedCellSize(CONNECTOR_HEIGHT);
        ListCells.clickable(
                connectors,
                HealthView::line,
                connector ->
                        model.go(Place.of(Section.ACCESS, connector.pipelines().getFirst())));
        HBox header = Layouts.styled(new HBox(Labels.of("Health", "strong")), "card-header");
        HBox footer = Layouts.row(Labels.of("Cache hit rate", "muted"), Layouts.spacer(), cache);
        footer.getStyleClass().add("card-footer");
        getChildren().addAll(header, services, connectors, footer);
        model.status.onValue(now -> services.getChildren()
                .setAll(now.services().stream().map(HealthView::serviceLabel).toList()));
        services.disableProperty().bind(model.status.error().isNotNull());
    }

    void show(ScopedFigures scoped) {
        List<ConnectorHealth> shown = scoped.connectors();
        Lists.update(connectors, shown, connector -> connector.project() + "/" + connector.name());
        int height = Math.min(shown.size(), CONNECTORS_IN_SIGHT) * CONNECTOR_HEIGHT + 2;
        connectors.setMinHeight(height);
        connectors.setPrefHeight(height);
        CacheUse use = scoped.figures().cache();
        long lookUps = use.hits() + use.misses();
        cache.setText(lookUps == 0 ? "No look-ups yet" : OverviewLabels.percentage(use.hits(), lookUps));
        cache.setAccessibleHelp(Formats.count(use.hits()) + " of " + Formats.count(lookUps, "look-up"));
    }

    private static Node serviceLabel(RuntimeApi.Service service) {
        boolean running = service.state().equals("running");
        String name = Formats.service(service.name());
        Label label = Labels.toned(running ? Tone.SUCCESS : Tone.DANGER, running ? name : name + " " + service.state());
        label.getStyleClass().add("service");
        label.setAccessibleText(name + " is " + service.state());
        return label;
    }

    private static Node line(ConnectorHealth connector) {
        Label state = switch (connector.health()) {
            case UNUSED -> Labels.toned(Tone.NEUTRAL, "Unused");
            case WORKING -> Labels.toned(Tone.SUCCESS, "Working");
            case REFUSING -> Labels.toned(Tone.WARNING, "Refusing");
            case DOWN -> Labels.toned(Tone.DANGER, "Down");
        };
        Label name = Labels.of(connector.name());
        name.setMinWidth(Math.min(110, 7.5 * connector.name().length()));
        Region line =
                Layouts.row(name, Labels.of(connector.project().toString(), "small-print"), Layouts.spacer(), state);
        Instant delivered = connector.deliveredAt();
        Instant errorAt = connector.troubleAt();
        Tooltip.install(
                line,
                new Tooltip(
                        (delivered == null ? "Nothing delivered yet" : "Last delivery: " + Formats.fullTime(delivered))
                                + (errorAt == null
                                        ? ""
                                        : "\nLast trouble: " + Formats.fullTime(errorAt) + ", "
                                                + connector.trouble())));
        return line;
    }
}
