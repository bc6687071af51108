package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A project's connectors, and the pipelines that use each. */
final class ConnectorsPart implements Part {
    private static final int LINKS_SHOWN = 2;

    private final Workspace workspace;
    private final ProjectList<ConnectorApi.Connectors> listed;
    private final Loader<ConnectorApi.Connectors> connectors;
    private final AsyncAction deleting;
    private final TableView<ConnectorInfo> table = new TableView<>();
    private final AccessCard card;

    ConnectorsPart(Workspace workspace) {
        this.workspace = workspace;
        listed = new ProjectList<>(workspace, ConnectorApi.LIST);
        connectors = listed.loader();
        deleting = workspace.requests().action();
        Columns.fill(
                table,
                List.of(
                        Columns.text("Name", 150, ConnectorInfo::name),
                        Columns.fixed(
                                Columns.text("Kind", 160, info -> info.type().label())),
                        Columns.node("Used by", 230, this::users),
                        Columns.fixed(Columns.node("", 160, this::actions))));
        table.setAccessibleText("Connectors");
        var states = new StatePane(table);
        states.watch(connectors, "the connectors");
        connectors.onValue(now -> Lists.update(table, now.connectors(), ConnectorInfo::name));
        card = new AccessCard(
                        "Connectors",
                        "A connector says where a system is and holds its secrets. A pipeline's targets name it.",
                        Buttons.plain("New connector", () -> edit(null)))
                .around(states, table);
    }

    @Override
    public Node view() {
        return card;
    }

    @Override
    public boolean show(Tenant tenant) {
        return listed.follow(tenant);
    }

    private Node users(ConnectorInfo info) {
        List<PipelineRef> users = info.usedBy();
        if (users.isEmpty()) {
            return Labels.of("No pipeline", "muted");
        }
        HBox links = Layouts.row();
        for (PipelineRef user : users.subList(0, Math.min(LINKS_SHOWN, users.size()))) {
            var link = new Hyperlink(user.code());
            link.setMnemonicParsing(false);
            link.setOnAction(_ -> workspace.navigator().go(Place.of(Section.PIPELINES, user)));
            links.getChildren().add(link);
        }
        if (users.size() > LINKS_SHOWN) {
            var more = Labels.of("and " + (users.size() - LINKS_SHOWN) + " more", "muted");
            more.setTooltip(new Tooltip(users.stream().map(PipelineRef::code).collect(Collectors.joining("\n"))));
            links.getChildren().add(more);
        }
        return links;
    }

    private Node actions(ConnectorInfo info) {
        if (info.type().isBuiltIn()) {
            return Labels.of("Needs no set-up", "muted");
        }
        Button edit = Buttons.small("Edit…", () -> edit(info));
        edit.setAccessibleText("Edit " + info.name());
        Button delete = Buttons.small("Delete…", () -> askToDelete(info));
        delete.setAccessibleText("Delete " + info.name());
        delete.setDisable(!info.usedBy().isEmpty());
        return Layouts.row(edit, delete);
    }

    private void edit(@Nullable ConnectorInfo info) {
        CatalogApi.Project project = listed.project();
        if (project != null) {
            new ConnectorSheet(workspace, project.project(), info, workspace.requests()::refresh).open();
        }
    }

    private void askToDelete(ConnectorInfo info) {
        CatalogApi.Project owner = listed.project();
        if (owner != null) {
            workspace
                    .dialogs()
                    .confirmLoss(
                            "Delete " + info.name() + "?",
                            "No pipeline uses it now. Its secrets are lost, and a version that used it cannot be rolled back to until it is made again.",
                            "Delete connector",
                            () -> deleting.run(
                                    () -> workspace
                                            .api()
                                            .call(
                                                    ConnectorApi.DELETE,
                                                    new ConnectorApi.OfConnector(owner.project(), info.name())),
                                    _ -> connectors.refresh(),
                                    why -> workspace.notices().failure("The connector was not deleted", why)));
        }
    }
}
