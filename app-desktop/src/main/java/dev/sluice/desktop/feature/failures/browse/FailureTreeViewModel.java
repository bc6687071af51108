package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.StatusFilter;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.tree.TreeEntry;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Messages;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.api.FailureApi.Tree;
import dev.sluice.domain.client.AdminApi;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The tree of pipelines and failed messages, kept up to date, and what choosing a node does. */
public final class FailureTreeViewModel {
    private static final int MESSAGES_AT_A_TIME = 25;

    public final Loader<Tree> loader;
    /** The counts of the selected pipeline. */
    public final ObjectProperty<Counts> counts = new SimpleObjectProperty<>(Counts.NONE);

    /** For example: Acme › Markets › Stock prices */
    public final StringProperty path = new SimpleStringProperty("");

    final ObjectProperty<List<TreeEntry<FailureTreeNode>>> entries = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<FailureTreeNode.@Nullable Folder> folder = new SimpleObjectProperty<>();
    private final AdminApi api;
    private final QueryViewModel queries;
    private final BiConsumer<String, @Nullable String> onLog;
    private final Loader<Map<String, Messages>> messages;
    private final Map<String, ExpandedPipeline> expanded = new HashMap<>();

    private record ExpandedPipeline(FailureQuery query, int limit) {}

    /** {@code onLog} is called with the message id and the object key of a log that the user chooses; null for the newest. */
    public FailureTreeViewModel(
            Workspace workspace, QueryViewModel queries, BiConsumer<String, @Nullable String> onLog) {
        this.api = workspace.api();
        this.queries = queries;
        this.onLog = onLog;
        loader = workspace.polling(2);
        messages = workspace.polling(5);
        loader.onValue(_ -> rebuild());
        messages.onValue(_ -> rebuild());
        queries.onChange(_ -> {
            folder.set(null);
            updatePathAndCounts();
        });
        loader.load(workspace.request(FailureApi.TREE));
    }

    public ObservableValue<Boolean> showsFolder() {
        return folder.map(_ -> true).orElse(false);
    }

    public void open(FailureQuery query) {
        folder.set(null);
        queries.open(query);
        updatePathAndCounts();
    }

    void choose(FailureTreeNode treeNode) {
        switch (treeNode) {
            case FailureTreeNode.Folder chosen -> {
                folder.set(chosen);
                updatePathAndCounts();
            }
            case FailureTreeNode.PipelineItem item ->
                open(FailureQuery.of(item.node(), queries.filter().forAnotherPipeline()));
            case FailureTreeNode.Message(PipelineNode node, Failure failure, String objectKey) -> {
                onLog.accept(failure.messageId(), objectKey);
                open(FailureQuery.of(
                        node, FailureFilter.ofMessage(failure.messageId(), FailureLabels.source(failure))));
            }
            case FailureTreeNode.ShowMore(PipelineNode node) -> showMessages(node, MESSAGES_AT_A_TIME);
        }
    }

    void expand(FailureTreeNode treeNode) {
        if (treeNode instanceof FailureTreeNode.PipelineItem item) {
            showMessages(item.node(), 0);
        }
    }

    private void showMessages(PipelineNode node, int more) {
        expanded.merge(
                node.address(),
                new ExpandedPipeline(FailureQuery.of(node, FailureFilter.OPEN), MESSAGES_AT_A_TIME),
                (before, _) ->
                        new ExpandedPipeline(before.query(), Math.min(FailureApi.MAX_PAGE, before.limit() + more)));
        loadMessages();
    }

    private void loadMessages() {
        List<ExpandedPipeline> wanted = List.copyOf(expanded.values());
        messages.update(() -> wanted.stream()
                .collect(Collectors.toMap(
                        shown -> shown.query().address(),
                        shown -> api.call(
                                FailureApi.MESSAGES,
                                new PageRequest(shown.query().selection(), null, shown.limit())))));
    }

    private void rebuild() {
        boolean wasThere = current().isPresent();
        loader.value()
                .ifPresent(now -> entries.set(
                        FailureTreeEntries.entries(now, messages.value().orElse(Map.of()))));
        List<String> addresses = FailureTreeEntries.pipelines(entries.get()).stream()
                .map(item -> item.node().address())
                .toList();
        if (expanded.keySet().retainAll(addresses)) {
            loadMessages();
        }
        FailureTreeNode.Folder shown = folder.get();
        if (shown != null) {
            folder.set(FailureTreeEntries.flatten(entries.get())
                    .filter(entry -> entry.key().equals(shown.key()))
                    .map(entry -> (FailureTreeNode.Folder) entry.value())
                    .findFirst()
                    .orElse(null));
        }
        boolean deleted = wasThere && current().isEmpty();
        if (deleted || queries.current().isEmpty()) {
            // Open the pipeline with the most open failures.
            FailureTreeEntries.pipelines(entries.get()).stream()
                    .map(FailureTreeNode.PipelineItem::node)
                    .max(Comparator.comparingLong(node -> StatusFilter.OPEN.countIn(node.counts())))
                    .ifPresent(node -> open(FailureQuery.of(node, FailureFilter.OPEN)));
        }
        updatePathAndCounts();
    }

    /** The pipeline in view, if the tree has it. */
    private Optional<FailureTreeNode.PipelineItem> current() {
        String address = queries.current().map(FailureQuery::address).orElse("");
        return FailureTreeEntries.pipelines(entries.get()).stream()
                .filter(item -> item.node().address().equals(address))
                .findFirst();
    }

    private void updatePathAndCounts() {
        Optional<FailureTreeNode.PipelineItem> current = current();
        counts.set(current.map(item -> item.node().counts()).orElse(Counts.NONE));
        FailureTreeNode.Folder shown = folder.get();
        path.set(
                shown != null
                        ? shown.path()
                        : current.map(item ->
                                        item.projectPath() + " › " + item.node().name())
                                .orElse(""));
    }
}
