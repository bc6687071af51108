package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.connector.ConnectorSheet;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.KeyInfo;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The cards for a project's API keys and its connectors. */
record ProjectCards(Workspace workspace, ProjectViewModel model) {
    private static final int LINKS_SHOWN = 2;

    Node keys() {
        TableView<KeyInfo> table = Columns.table(
                "API keys",
                List.of(
                        Columns.text("Name", 200, key -> Objects.toString(key.name(), "Unnamed")),
                        Columns.fixed(Columns.node("Key", 190, key -> Labels.of(KeyApi.key(key.id(), "…"), "mono"))),
                        Columns.time("Created", KeyInfo::createdAt),
                        Columns.fixed(Columns.text("Last used", 108, key -> Formats.timeOrNever(key.lastUsedAt()))),
                        Columns.fixed(Columns.node("", 104, this::keyAction))));
        var empty = new Placeholder(
                Feather.KEY, "No API keys yet", "Create one to get a curl line that sends your first event.");
        Button create = Buttons.primary(
                "New API key", () -> model.createKey(key -> workspace.dialogs().open(NewKeySheet.of(key))));
        return new AccessCard("API keys", "A key lets a program send events to any pipeline of this project.", create)
                .around(StatePane.of(table, model.keys, KeyInfo::id, "the API keys", empty), table);
    }

    Node connectors() {
        TableView<ConnectorInfo> table = Columns.table(
                "Connectors",
                List.of(
                        Columns.text("Name", 150, ConnectorInfo::name),
                        Columns.fixed(
                                Columns.text("Kind", 160, info -> info.type().label())),
                        Columns.node("Used by", 230, info -> links(info.usedBy())),
                        Columns.fixed(Columns.node("", 160, this::connectorActions))));
        return new AccessCard(
                        "Connectors",
                        "A connector says where a system is and holds its secrets. Sources and targets name it.",
                        Buttons.plain("New connector", () -> edit(null)))
                .around(StatePane.of(table, model.connectors, ConnectorInfo::name, "the connectors", null), table);
    }

    private Node keyAction(KeyInfo key) {
        return key.revokedAt() == null
                ? Buttons.small("Revoke…", "Revoke " + ProjectViewModel.title(key), () -> model.revoke(key))
                : Labels.withTooltip(
                        new Badge(Tone.NEUTRAL, "Revoked"), "Revoked on " + Formats.fullTime(key.revokedAt()));
    }

    private Node links(List<PipelineRef> pipelines) {
        if (pipelines.isEmpty()) {
            return Labels.of("No pipeline", "muted");
        }
        HBox links = Layouts.row();
        for (PipelineRef pipeline : pipelines.subList(0, Math.min(LINKS_SHOWN, pipelines.size()))) {
            Place editor = Place.of(Section.PIPELINES, pipeline);
            links.getChildren()
                    .add(Buttons.link(
                            pipeline.code(), () -> workspace.navigator().go(editor)));
        }
        if (pipelines.size() > LINKS_SHOWN) {
            String all = pipelines.stream().map(PipelineRef::code).collect(Collectors.joining("\n"));
            Label more = Labels.of("and " + (pipelines.size() - LINKS_SHOWN) + " more", "muted");
            links.getChildren().add(Labels.withTooltip(more, all));
        }
        return links;
    }

    private Node connectorActions(ConnectorInfo info) {
        if (info.type().isBuiltIn()) {
            return Labels.of("Needs no set-up", "muted");
        }
        Button delete = Buttons.small("Delete…", "Delete " + info.name(), () -> model.delete(info));
        delete.setDisable(!info.usedBy().isEmpty());
        return Layouts.row(Buttons.small("Edit…", "Edit " + info.name(), () -> edit(info)), delete);
    }

    private void edit(@Nullable ConnectorInfo stored) {
        workspace.dialogs().open(new ConnectorSheet(model.edit(stored), _ -> true, _ -> {}).sheet());
    }
}
