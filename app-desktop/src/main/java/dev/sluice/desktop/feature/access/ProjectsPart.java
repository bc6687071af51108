package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TableView;
import org.kordamp.ikonli.feather.Feather;

/** An organisation's projects. */
final class ProjectsPart implements Part {
    private final TableView<CatalogApi.Project> table = new TableView<>();
    private final AccessCard card;

    ProjectsPart(Runnable create, Consumer<ProjectRef> open) {
        Columns.fill(
                table,
                List.of(
                        Columns.node("Project", 260, project -> link(project, open)),
                        Columns.node(
                                "Code",
                                260,
                                project -> Labels.of(project.project().project(), "mono")),
                        Columns.number(
                                "Pipelines",
                                100,
                                project -> Formats.count(project.pipelines().size())),
                        Columns.number(
                                "Connectors",
                                110,
                                project -> Formats.count(project.connectors().size()))));
        table.setAccessibleText("Projects");
        table.setPlaceholder(new Placeholder(
                Feather.FOLDER,
                "No projects yet",
                "Pipelines and API keys live in a project.",
                Buttons.primary("Create a project", create)));
        card = new AccessCard("Projects", "Each has its own pipelines, API keys and folder in the raw bucket.")
                .around(table, table);
    }

    @Override
    public Node view() {
        return card;
    }

    @Override
    public boolean show(Tenant tenant) {
        Lists.update(table, tenant.organisation().projects(), CatalogApi.Project::projectId);
        return tenant.project() == null;
    }

    private static Node link(CatalogApi.Project project, Consumer<ProjectRef> open) {
        var link = new Hyperlink(project.name());
        link.setMnemonicParsing(false);
        link.setOnAction(_ -> open.accept(project.project()));
        return link;
    }
}
