package dev.sluice.desktop.feature.failures.find;

import dev.sluice.desktop.feature.failures.scope.Facet;
import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.desktop.feature.failures.scope.QueryModel;
import dev.sluice.desktop.feature.failures.scope.Standing;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.tree.TreePane;
import java.util.Comparator;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.kordamp.ikonli.feather.Feather;

/** The tree, and the table of pipelines that stands in for the workbench while a folder is chosen. */
public final class FailureTree {
    private final TreePane<Branch> tree = new TreePane<>();
    private final TableView<Branch.Located> pipelines = new TableView<>();

    public FailureTree(TreeViewModel model, QueryModel queries) {
        model.entries().subscribe(tree::setEntries);
        tree.setOnOpen(model::expand);
        tree.setOnChoose(branch -> {
            model.choose(branch);
            if (branch instanceof Branch.More) {
                Platform.runLater(() -> queries.current().ifPresent(query -> tree.select(query.address())));
            }
        });
        queries.follow(this::follow);
        model.folder().subscribe(folder -> {
            if (folder == null) {
                queries.current().ifPresent(this::follow);
            } else {
                Lists.update(pipelines, neediestFirst(folder), row -> row.node().address());
            }
        });
        pipelines.setAccessibleText("Failures by pipeline");
        Columns.fill(
                pipelines,
                List.of(
                        Columns.node("Pipeline", 260, row -> link(row, model)),
                        Columns.text("Project", 220, Branch.Located::folder),
                        count(Standing.OPEN),
                        count(Standing.RESOLVED),
                        count(Standing.ARCHIVED)));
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

    /** A message's own line stays selected while the screen shows that message. */
    private void follow(Query query) {
        if (query.filter().pick(Facet.MESSAGE).isEmpty()) {
            tree.select(query.address());
        }
    }

    private static List<Branch.Located> neediestFirst(Branch.Folder folder) {
        return folder.pipelines().stream()
                .sorted(Comparator.comparingLong(
                        row -> -Standing.OPEN.of(row.node().counts())))
                .toList();
    }

    private static Node link(Branch.Located row, TreeViewModel model) {
        var link = new Hyperlink(row.node().name());
        link.setMnemonicParsing(false);
        link.setOnAction(_ -> model.choose(row));
        return link;
    }

    private static TableColumn<Branch.Located, Branch.Located> count(Standing standing) {
        return Columns.number(
                standing.label(),
                110,
                row -> Formats.count(standing.of(row.node().counts())));
    }
}
