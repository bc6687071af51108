package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.Question;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TenantApi.Routing;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The processor at each level above and within the chosen one, the queue that results, and who works on it. */
final class QueuesPart implements Part {
    private static final List<Feather> ICONS = List.of(Feather.BRIEFCASE, Feather.FOLDER, Feather.GIT_MERGE);
    private static final int INDENT = 16;

    private final Workspace workspace;
    private final Loader<List<Routing>> levels;
    private final TableView<Routing> table = new TableView<>();
    private final AccessCard card;
    private String shownId = "";

    QueuesPart(Workspace workspace) {
        this.workspace = workspace;
        levels = workspace.requests().<List<Routing>>loader().every(Duration.ofSeconds(3));
        Columns.fill(
                table,
                List.of(
                        Columns.node("Level", 240, QueuesPart::name),
                        Columns.node("Task queue", 140, level -> Labels.of(level.taskQueue(), "mono")),
                        Columns.text("Processor", 160, QueuesPart::source),
                        Columns.fixed(Columns.node("Workers", 124, QueuesPart::workers)),
                        Columns.fixed(Columns.node("", 104, this::button))));
        table.setAccessibleText("Processors and queues");
        var states = new StatePane(table);
        states.watch(levels, "the queues");
        levels.onValue(now -> Lists.update(table, now, Routing::path));
        card = new AccessCard(
                        "Processors and queues",
                        "Work runs on the queue that the nearest processor names: the pipeline's, the project's or the organisation's.")
                .around(states, table);
    }

    @Override
    public Node view() {
        return card;
    }

    @Override
    public boolean show(Tenant tenant) {
        if (!shownId.equals(tenant.id())) {
            shownId = tenant.id();
            CatalogScope scope = tenant.scope();
            var request = new CatalogApi.OfOrganisation(tenant.organisation().code());
            levels.load(() -> workspace.api().call(TenantApi.QUEUES, request).levels().stream()
                    .filter(level -> scope.overlaps(level.path()))
                    .toList());
        }
        return true;
    }

    private Node button(Routing level) {
        Button change = Buttons.small("Change…", () -> change(level));
        change.setAccessibleText("Change the processor of " + level.name());
        return change;
    }

    private void change(Routing level) {
        String otherwise = depth(level.path()) == 0 ? "the default queue" : "the queue of the level above";
        String version = depth(level.path()) == 2 ? " This publishes a new version of the pipeline." : "";
        new Question(
                        workspace,
                        "Processor of " + level.name(),
                        "Processor id",
                        Objects.toString(level.processorId(), ""))
                .explain("It names a task queue. Leave it empty for " + otherwise
                        + ". Work under way finishes where it began." + version)
                .ask("Save", id -> setProcessor(level.path(), id), _ -> levels.refresh());
    }

    private Object setProcessor(String path, String id) {
        AdminApi api = workspace.api();
        return switch (depth(path)) {
            case 0 -> api.call(TenantApi.EDIT_ORGANISATION, new TenantApi.OrganisationEdit(path, null, id));
            case 1 -> api.call(TenantApi.EDIT_PROJECT, new TenantApi.ProjectEdit(ProjectRef.parse(path), null, id));
            default ->
                api.call(
                        TenantApi.SET_PIPELINE_PROCESSOR, new TenantApi.PipelineProcessor(PipelineRef.parse(path), id));
        };
    }

    private static Node name(Routing level) {
        Label name = Labels.of(level.name(), "level");
        name.setGraphic(new FontIcon(ICONS.get(depth(level.path()))));
        name.setPadding(new Insets(0, 0, 0, INDENT * depth(level.path())));
        return name;
    }

    private static String source(Routing level) {
        if (level.setAt() == null) {
            return "None set";
        }
        if (level.processorId() != null) {
            return "Set here";
        }
        return depth(level.setAt()) == 0 ? "From the organisation" : "From the project";
    }

    private static Node workers(Routing level) {
        if (level.workers() == null) {
            var unknown = new Badge(Tone.NEUTRAL, Feather.HELP_CIRCLE, "Unknown");
            unknown.setTooltip(new Tooltip("Temporal does not answer just now."));
            return unknown;
        }
        return level.workers() == 0
                ? new Badge(Tone.WARNING, "No worker")
                : new Badge(Tone.SUCCESS, Formats.count(level.workers(), "worker"));
    }

    private static int depth(String path) {
        return (int) path.chars().filter(c -> c == '/').count();
    }
}
