package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Keys;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.AlertApi.Alert;
import dev.sluice.domain.api.AlertApi.AlertList;
import dev.sluice.domain.api.AlertApi.Sending;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The alerts of the pipelines in view, newest first. */
final class AlertsView extends VBox {
    private final AlertsViewModel model;
    private final ListView<Alert> list = new ListView<>();
    private final Label count = Labels.of("", "small-print");
    private final Button dismissAll;
    private final Button settings = Buttons.small("Set up…", () -> {});
    private Map<PipelineRef, String> inView = Map.of();
    private boolean allInView = true;

    AlertsView(AlertsViewModel model, Dialogs dialogs) {
        this.model = model;
        getStyleClass().addAll("card", "alerts");
        dismissAll = Buttons.icon(
                Feather.CHECK_SQUARE, "Dismiss these alerts", () -> model.dismiss(List.copyOf(list.getItems())));
        settings.setAccessibleText("Set up alerts");
        Consumer<PipelineRef> edit =
                pipeline -> model.loadSettings(pipeline, form -> AlertSettingsSheet.open(form, dialogs));
        settings.setOnAction(_ -> DrillDownLink.choose(changeable(), Formats::path, settings, 0, edit));
        var header = new HBox(Labels.of("Alerts", "strong"), count, Layouts.spacer(), dismissAll, settings);
        header.getStyleClass().add("card-header");
        list.setAccessibleText("Alerts");
        list.setPlaceholder(new Placeholder(
                Feather.BELL, "No alerts", "A new cause of failures, or a held or rejected file, shows here."));
        ListCells.clickable(list, this::line, model::open);
        Keys.onPressed(list, KeyCode.DELETE, list.getSelectionModel(), alert -> model.dismiss(List.of(alert)));
        var state = new StatePane(list);
        state.setPrefHeight(0);
        state.watch(model.loader, "the alerts");
        setVgrow(state, Priority.ALWAYS);
        getChildren().addAll(header, state);
        model.loader.onValue(this::show);
    }

    void show(ScopedFigures scoped) {
        Map<PipelineRef, String> names = scoped.rows().stream()
                .collect(Collectors.toMap(
                        ScopedFigures.PipelineRow::pipeline,
                        row -> row.figures().summary().name()));
        if (!names.equals(inView)) {
            inView = names;
            list.refresh();
        }
        allInView = inView.size() == scoped.figures().pipelines().size();
        model.loader.value().ifPresent(this::show);
    }

    private void show(AlertList alerts) {

        List<Alert> shown = alerts.alerts().stream()
                .filter(alert -> allInView || (alert.pipeline() != null && inView.containsKey(alert.pipeline())))
                .toList();
        Lists.update(list, shown, Alert::id);
        count.setText(shown.isEmpty() ? "" : Formats.count(allInView ? alerts.total() : shown.size()));
        Layouts.show(settings, !changeable().isEmpty());
        dismissAll.setVisible(!shown.isEmpty());
    }

    private List<PipelineRef> changeable() {
        return inView.keySet().stream()
                .filter(model::mayChange)
                .sorted(Comparator.comparing(PipelineRef::toString))
                .toList();
    }

    private Node line(Alert alert) {
        Tone tone = AlertsViewModel.tone(alert);
        var icon = new FontIcon(tone.icon());
        PipelineRef pipeline = alert.pipeline();
        String label = alert.title().substring(0, Math.max(0, alert.title().indexOf(": ")));
        String about = Stream.of(
                        alert.endedAt() == null ? label : "Over",
                        pipeline == null ? "" : inView.getOrDefault(pipeline, pipeline.code()),
                        sending(alert),
                        Formats.time(alert.at()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        var lines =
                new VBox(Labels.of(AlertsViewModel.subject(alert).replace('\n', ' ')), Labels.of(about, "small-print"));
        lines.getStyleClass().add("lines");
        lines.setMinWidth(0);
        lines.setAccessibleText(alert.title());
        HBox.setHgrow(lines, Priority.ALWAYS);
        Button dismiss = Buttons.icon(Feather.X, "Dismiss: " + alert.title(), () -> model.dismiss(List.of(alert)));
        dismiss.setFocusTraversable(false);
        var line = new HBox(10, icon, lines, dismiss);
        line.setAlignment(Pos.CENTER_LEFT);
        line.getStyleClass().add("alert-line");
        tone.applyTo(line);
        Tooltip.install(
                lines,
                new Tooltip(alert.title() + "\n" + (pipeline == null ? "" : Formats.path(pipeline) + ": ")
                        + alert.detail()
                        + (alert.sendingTrouble() == null ? "" : "\nNot sent: " + alert.sendingTrouble())));
        return line;
    }

    private static String sending(Alert alert) {
        Sending sending = alert.sending();
        return sending == null
                ? ""
                : switch (sending) {
                    case WAITING -> alert.sendingTrouble() == null ? "sending" : "not sent yet";
                    case SENT -> "sent";
                    case FAILED -> "not sent";
                };
    }
}
