package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.Project;
import dev.sluice.domain.api.TenantApi.Routing;
import java.util.List;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import org.kordamp.ikonli.feather.Feather;

/** The cards for an organisation's projects and secret, and for the task queues of an organisation or a project. */
final class TenantCards {
    private static final List<Feather> LEVEL_ICONS = List.of(Feather.BRIEFCASE, Feather.FOLDER, Feather.GIT_MERGE);
    private static final int INDENT = 16;

    private TenantCards() {}

    static Node projects(AccessViewModel model, Runnable create) {
        Function<Project, Node> link =
                row -> Buttons.link(row.name(), () -> model.select(row.project().toString()));
        TableView<Project> table = Columns.table(
                "Projects",
                List.of(
                        Columns.node("Project", 260, link),
                        Columns.node("Code", 260, row -> Labels.of(row.project().project(), "mono")),
                        Columns.number(
                                "Pipelines",
                                100,
                                row -> Formats.count(row.pipelines().size())),
                        Columns.number(
                                "Connectors",
                                110,
                                row -> Formats.count(row.connectors().size()))));
        table.setPlaceholder(new Placeholder(
                Feather.FOLDER,
                "No projects yet",
                "Pipelines and API keys live in a project.",
                Buttons.primary("Create a project", create)));
        model.selected.subscribe(_ -> model.ifSelected(
                tenant -> Lists.update(table, tenant.organisation().projects(), Project::projectId)));
        return new AccessCard("Projects", "Each has its own pipelines, API keys and folder in the raw bucket.")
                .around(table, table);
    }

    static Node secret(AccessViewModel model) {
        return new AccessCard(
                "Secret",
                "Every API key in this organisation is checked against it. Rotate it to revoke them all at once.",
                Buttons.plain("Rotate…", Feather.REFRESH_CW, () -> model.ifSelected(model::rotateSecret)));
    }

    static Node queues(AccessViewModel model) {
        Function<Routing, Node> change = level ->
                Buttons.small("Change…", "Change the processor of " + level.name(), () -> model.changeProcessor(level));
        TableView<Routing> table = Columns.table(
                "Processors and queues",
                List.of(
                        Columns.node("Level", 240, TenantCards::level),
                        Columns.node("Task queue", 140, level -> Labels.of(level.taskQueue(), "mono")),
                        Columns.text("Processor", 160, TenantCards::processorOrigin),
                        Columns.fixed(Columns.node("Workers", 124, TenantCards::workers)),
                        Columns.fixed(Columns.node("", 104, change))));
        return new AccessCard(
                        "Processors and queues",
                        "Work runs on the queue that the nearest processor names: the pipeline's, the project's or the organisation's.")
                .around(StatePane.of(table, model.queues, Routing::path, "the queues", null), table);
    }

    private static Node level(Routing level) {
        int depth = AccessViewModel.depth(level.path());
        Label name = Labels.of(LEVEL_ICONS.get(depth), level.name(), "level");
        name.setPadding(new Insets(0, 0, 0, INDENT * depth));
        return name;
    }

    private static String processorOrigin(Routing level) {
        if (level.setAt() == null) {
            return "None set";
        }
        if (level.processorId() != null) {
            return "Set here";
        }
        return AccessViewModel.depth(level.setAt()) == 0 ? "From the organisation" : "From the project";
    }

    private static Node workers(Routing level) {
        if (level.workers() == null) {
            return Labels.withTooltip(
                    new Badge(Tone.NEUTRAL, Feather.HELP_CIRCLE, "Unknown"), "Temporal does not answer just now.");
        }
        return level.workers() == 0
                ? new Badge(Tone.WARNING, "No worker")
                : new Badge(Tone.SUCCESS, Formats.count(level.workers(), "worker"));
    }
}
