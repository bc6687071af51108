package dev.sluice.desktop.feature.failures;

import dev.sluice.desktop.feature.failures.browse.CausesView;
import dev.sluice.desktop.feature.failures.browse.CausesViewModel;
import dev.sluice.desktop.feature.failures.browse.FailureTreeView;
import dev.sluice.desktop.feature.failures.browse.FailureTreeViewModel;
import dev.sluice.desktop.feature.failures.browse.FilterBar;
import dev.sluice.desktop.feature.failures.browse.FilterSheet;
import dev.sluice.desktop.feature.failures.browse.FilterViewModel;
import dev.sluice.desktop.feature.failures.browse.RecordsPlaceholders;
import dev.sluice.desktop.feature.failures.browse.RecordsView;
import dev.sluice.desktop.feature.failures.browse.RecordsViewModel;
import dev.sluice.desktop.feature.failures.browse.UnreadRunsViewModel;
import dev.sluice.desktop.feature.failures.detail.FailureDetailView;
import dev.sluice.desktop.feature.failures.detail.FailureDetailViewModel;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.replay.ReplayJobBanner;
import dev.sluice.desktop.feature.failures.replay.ReplayJobsView;
import dev.sluice.desktop.feature.failures.replay.ReplayJobsViewModel;
import dev.sluice.desktop.feature.failures.replay.ReplayOutcomesViewModel;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tabs;
import dev.sluice.desktop.ui.repair.PendingRepairsBanner;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Failures screen. It joins the parts, each of which follows the current query. */
public final class FailuresScreen implements Screen {
    private static final double LIST_SHARE = 0.56;

    @FXML
    Label path;

    @FXML
    Tabs tabs;

    @FXML
    HBox filters;

    @FXML
    MenuButton more;

    @FXML
    MenuItem reindex;

    @FXML
    StatePane state;

    @FXML
    StackPane treePane;

    @FXML
    StackPane folderPage;

    @FXML
    StackPane pipelinePage;

    @FXML
    VBox recordsPage;

    @FXML
    SplitPane split;

    @FXML
    VBox lists;

    @FXML
    StackPane replaysPage;

    private final VBox root;
    private final QueryViewModel queries = new QueryViewModel();
    private final FailureTreeViewModel tree;
    private final FailureActionSheets failureActions;
    private final RecordsView records;
    private final FailureDetailView detail;
    private final ToggleButton recordsTab;
    private final ToggleButton replaysTab;
    private double listShare = LIST_SHARE;

    public FailuresScreen(Workspace workspace) {
        root = (VBox) Fxml.load(this);
        recordsTab = tabs.add("Records", recordsPage);
        replaysTab = tabs.add("Replays", replaysPage);

        var detailModel = new FailureDetailViewModel(workspace, queries);
        var causes = new CausesViewModel(workspace, queries);
        var jobs = new ReplayJobsViewModel(workspace, queries, () -> root.getScene() != null);
        tree = new FailureTreeViewModel(workspace, queries, detailModel::showLog);
        var runs = new UnreadRunsViewModel(workspace, queries);
        failureActions = new FailureActionSheets(workspace, queries, detailModel, runs, jobs::started);
        var rows = new RecordsViewModel(workspace, queries, causes);
        // The counts in the tree, the causes and the table should change together.
        tree.counts.addListener((_, _, _) -> rows.refreshNow());
        records = new RecordsView(
                rows,
                queries,
                failureActions,
                new RecordsPlaceholders(queries, tree.counts, runs.observe(runs::hasUnreadRows)));
        detail = new FailureDetailView(detailModel, failureActions, workspace.navigator());
        records.current.subscribe(detailModel::show);
        records.hasRows.addListener((_, _, _) -> arrange());
        detail.enlarged.addListener((_, _, _) -> arrange());

        Runnable moreFilters =
                () -> FilterSheet.open(new FilterViewModel(workspace, queries, causes), workspace.dialogs());
        filters.getChildren().add(new FilterBar(queries, tree.counts, moreFilters));
        VBox.setVgrow(records.root(), Priority.ALWAYS);
        lists.getChildren()
                .addAll(new CausesView(causes, queries, failureActions, split.heightProperty()), records.root());
        recordsPage.getChildren().addFirst(new ReplayJobBanner(jobs, () -> replaysTab.setSelected(true)));
        Callout unread = Layouts.styled(new Callout(), "strip", "slim");
        unread.bind(jobs.unfinished().flatMap(count -> runs.observe(() -> runs.message(failureActions, count > 0))));
        recordsPage.getChildren().addFirst(unread);
        var outcomes = new ReplayOutcomesViewModel(workspace);
        replaysPage.getChildren().add(new ReplayJobsView(jobs, outcomes, this::showMessage).root());
        jobs.unfinished().subscribe(count -> replaysTab.setText(count == 0 ? "Replays" : "Replays (" + count + ")"));
        reindex.setOnAction(_ -> failureActions.reindex());
        workspace.rights().showIf(FailureApi.REINDEX, more);
        root.getChildren().add(1, PendingRepairsBanner.of(workspace));
        showTree(workspace);
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void show(Place place) {
        PipelineRef pipeline = place.pipeline();
        String runId = place.runId();
        if (pipeline != null) {
            FailureFilter filter = place.failures() == null ? FailureFilter.OPEN : FailureFilter.of(place.failures());
            String name = place.failures() == null ? "" : place.failures().name();
            tree.open(FailureQuery.of(
                    pipeline,
                    runId == null ? filter : filter.with(FilterField.RUN, new FilterField.FilterValue(runId, name))));
            recordsTab.setSelected(true);
            detail.enlarged.set(false);
            if (place.purpose() == Place.Purpose.REPAIR && runId != null) {
                failureActions.repair(ActionScope.ofRun(pipeline, runId, name));
            }
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return queries.pipeline();
    }

    @Override
    public Optional<String> closeWarning() {
        return failureActions.closeWarning();
    }

    @Override
    public List<Shortcut> shortcuts() {
        return Stream.concat(records.shortcuts().stream(), detail.shortcuts().stream())
                .toList();
    }

    private void showTree(Workspace workspace) {
        var view = new FailureTreeView(tree, queries);
        treePane.getChildren().add(view.tree());
        folderPage.getChildren().add(view.pipelines());
        path.textProperty().bind(tree.path);
        Runnable showParts = () -> {
            boolean folder = tree.showsFolder().getValue();
            boolean pipeline = !folder && queries.current().isPresent();
            folderPage.setVisible(folder);
            pipelinePage.setVisible(pipeline);
            tabs.setVisible(pipeline);
            filters.setVisible(pipeline && recordsTab.isSelected());
        };
        tree.showsFolder().addListener((_, _, _) -> showParts.run());
        recordsTab.selectedProperty().subscribe(_ -> showParts.run());
        queries.onChange(_ -> showParts.run());
        state.watch(
                tree.loader,
                "the failures",
                answer -> answer.organisations().isEmpty() ? noPipelines(workspace) : null);
    }

    private void showMessage(String messageId, String source) {
        queries.change(_ -> FailureFilter.ofMessage(messageId, source));
        recordsTab.setSelected(true);
    }

    /** Without a record, the lists fill the screen. An enlarged record fills it instead. */
    private void arrange() {
        if (split.getItems().size() == 2) {
            listShare = split.getDividerPositions()[0];
        }
        List<Node> wanted;
        if (!records.hasRows.getValue()) {
            wanted = List.of(lists);
        } else {
            wanted = detail.enlarged.get() ? List.of(detail.root()) : List.of(lists, detail.root());
        }
        Lists.update(split.getItems(), wanted, node -> node);
        split.setDividerPositions(listShare);
    }

    private Placeholder noPipelines(Workspace workspace) {
        if (!workspace.rights().may(FailureApi.REINDEX)) {
            return new Placeholder(
                    Feather.INBOX,
                    "No pipelines yet",
                    "Records that fail are kept here, to be corrected and sent again.");
        }
        return new Placeholder(
                Feather.INBOX,
                "No pipelines yet",
                "Records that fail are kept here, to be repaired and sent again. If the bucket already holds failure logs,"
                        + " rebuild the index to see them.",
                Buttons.primary("Go to Pipelines", () -> workspace.navigator().go(Place.of(Section.PIPELINES))),
                Buttons.plain("Rebuild the index…", failureActions::reindex));
    }
}
