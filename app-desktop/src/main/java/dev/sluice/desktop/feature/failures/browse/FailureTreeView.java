package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.StatusFilter;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.tree.TreePane;
import java.util.Comparator;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.kordamp.ikonli.feather.Feather;

/** The tree, and the table of pipelines that replaces the records while an organisation or a project is selected. */
public final class FailureTreeView {
    private final TreePane<FailureTreeNode> tree = new TreePane<>();
    private final TableView<FailureTreeNode.PipelineItem> pipelines = new TableView<>();

    public FailureTreeView(FailureTreeViewModel model, QueryViewModel queries) {
        model.entries.subscribe(tree::setEntries);
        tree.setOnOpen(model::expand);
        tree.setOnChoose(node -> {
            model.choose(node);
            if (node instanceof FailureTreeNode.ShowMore) {
                Platform.runLater(() -> queries.current().ifPresent(query -> tree.select(query.address())));
            }
        });
        queries.onChange(this::follow);
        model.folder.subscribe(folder -> {
            if (folder == null) {
                queries.current().ifPresent(this::follow);
            } else {
                Lists.update(pipelines, mostOpenFirst(folder), row -> row.node().address());
            }
        });
        pipelines.setAccessibleText("Failures by pipeline");
        Columns.fill(
                pipelines,
                List.of(
                        Columns.node(
                                "Pipeline", 260, row -> Buttons.link(row.node().name(), () -> model.choose(row))),
                        Columns.text("Project", 220, FailureTreeNode.PipelineItem::projectPath),
                        count(StatusFilter.OPEN),
                        count(StatusFilter.RESOLVED),
                        count(StatusFilter.ARCHIVED)));
        pipelines.getColumns().getFirst().getStyleClass().add("first");
        pipelines.setPlaceholder(
                new Placeholder(Feather.GIT_MERGE, "No pipelines here", "Create one on the Pipelines screen."));
    }

    public Node tree() {
        return tree;
    }

    public Node pipelines() {
        return pipelines;
    }

    /** A message's own node stays selected while the screen shows that message. */
    private void follow(FailureQuery query) {
        if (query.filter().field(FilterField.MESSAGE).isEmpty()) {
            tree.select(query.address());
        }
    }

    private static List<FailureTreeNode.PipelineItem> mostOpenFirst(FailureTreeNode.Folder folder) {
        return folder.pipelines().stream()
                .sorted(Comparator.comparingLong(
                        row -> -StatusFilter.OPEN.countIn(row.node().counts())))
                .toList();
    }

    private static TableColumn<FailureTreeNode.PipelineItem, FailureTreeNode.PipelineItem> count(StatusFilter status) {
        return Columns.number(
                status.label(),
                110,
                row -> Formats.count(status.countIn(row.node().counts())));
    }
}
