package dev.sluice.desktop.feature.failures.find;

import dev.sluice.desktop.feature.failures.parts.Wording;
import dev.sluice.desktop.feature.failures.scope.Filter;
import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.desktop.feature.failures.scope.QueryModel;
import dev.sluice.desktop.feature.failures.scope.Standing;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.tree.Entry;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Messages;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.api.FailureApi.Tree;
import dev.sluice.domain.client.AdminApi;
import java.time.Duration;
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

/** The live tree, and what choosing one of its lines does. */
public final class TreeViewModel {
    private static final int MESSAGES_AT_A_TIME = 25;

    private final AdminApi api;
    private final QueryModel queries;
    private final BiConsumer<String, @Nullable String> onLog;
    private final Loader<Tree> tree;
    private final Loader<Map<String, Messages>> messages;
    private final Map<String, Shown> opened = new HashMap<>();
    private final ObjectProperty<List<Entry<Branch>>> entries = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Branch.@Nullable Folder> folder = new SimpleObjectProperty<>();
    private final ObjectProperty<Counts> counts = new SimpleObjectProperty<>(Counts.NONE);
    private final StringProperty path = new SimpleStringProperty("");

    private record Shown(Query query, int limit) {}

    /** {@code onLog} is told the message id and the object key of a log that the user chooses; null for the newest. */
    public TreeViewModel(Workspace workspace, QueryModel queries, BiConsumer<String, @Nullable String> onLog) {
        this.api = workspace.api();
        this.queries = queries;
        this.onLog = onLog;
        tree = workspace.requests().<Tree>loader().every(Duration.ofSeconds(2));
        messages = workspace.requests().<Map<String, Messages>>loader().every(Duration.ofSeconds(5));
        tree.onValue(_ -> rebuild());
        messages.onValue(_ -> rebuild());
        queries.follow(_ -> {
            folder.set(null);
            describe();
        });
        tree.load(() -> api.call(FailureApi.TREE));
    }

    public Loader<Tree> loader() {
        return tree;
    }

    /** Of the pipeline in view. */
    public ObservableValue<Counts> counts() {
        return counts;
    }

    /** Acme › Markets › Stock prices */
    public ObservableValue<String> path() {
        return path;
    }

    public ObservableValue<Boolean> showsFolder() {
        return folder.map(_ -> true).orElse(false);
    }

    public void open(Query query) {
        folder.set(null);
        queries.open(query);
        describe();
    }

    ObservableValue<List<Entry<Branch>>> entries() {
        return entries;
    }

    ObservableValue<Branch.@Nullable Folder> folder() {
        return folder;
    }

    void choose(Branch branch) {
        switch (branch) {
            case Branch.Folder chosen -> {
                folder.set(chosen);
                describe();
            }
            case Branch.Located located ->
                open(Query.of(located.node(), queries.filter().portable()));
            case Branch.Message(PipelineNode node, Failure failure, String objectKey) -> {
                onLog.accept(failure.messageId(), objectKey);
                open(Query.of(node, Filter.ofMessage(failure.messageId(), Wording.source(failure))));
            }
            case Branch.More(PipelineNode node) -> showMessages(node, MESSAGES_AT_A_TIME);
        }
    }

    void expand(Branch branch) {
        if (branch instanceof Branch.Located located) {
            showMessages(located.node(), 0);
        }
    }

    private void showMessages(PipelineNode node, int more) {
        opened.merge(
                node.address(),
                new Shown(Query.of(node, Filter.OPEN), MESSAGES_AT_A_TIME),
                (before, _) -> new Shown(before.query(), Math.min(FailureApi.MAX_PAGE, before.limit() + more)));
        askForMessages();
    }

    private void askForMessages() {
        List<Shown> wanted = List.copyOf(opened.values());
        messages.update(() -> wanted.stream()
                .collect(Collectors.toMap(
                        shown -> shown.query().address(),
                        shown -> api.call(
                                FailureApi.MESSAGES,
                                new PageRequest(shown.query().selection(), null, shown.limit())))));
    }

    private void rebuild() {
        boolean wasThere = current().isPresent();
        tree.value()
                .ifPresent(now ->
                        entries.set(Branches.entries(now, messages.value().orElse(Map.of()))));
        List<String> addresses = Branches.pipelines(entries.get()).stream()
                .map(located -> located.node().address())
                .toList();
        if (opened.keySet().retainAll(addresses)) {
            askForMessages();
        }
        Branch.Folder shown = folder.get();
        if (shown != null) {
            folder.set(Branches.flatten(entries.get())
                    .filter(entry -> entry.key().equals(shown.key()))
                    .map(entry -> (Branch.Folder) entry.value())
                    .findFirst()
                    .orElse(null));
        }
        boolean deleted = wasThere && current().isEmpty();
        if (deleted || queries.current().isEmpty()) {
            // With nowhere to be, start where help is needed most.
            Branches.pipelines(entries.get()).stream()
                    .map(Branch.Located::node)
                    .max(Comparator.comparingLong(node -> Standing.OPEN.of(node.counts())))
                    .ifPresent(node -> open(Query.of(node, Filter.OPEN)));
        }
        describe();
    }

    /** The pipeline in view, if the tree has it. */
    private Optional<Branch.Located> current() {
        String address = queries.current().map(Query::address).orElse("");
        return Branches.pipelines(entries.get()).stream()
                .filter(located -> located.node().address().equals(address))
                .findFirst();
    }

    private void describe() {
        Optional<Branch.Located> current = current();
        counts.set(current.map(located -> located.node().counts()).orElse(Counts.NONE));
        Branch.Folder shown = folder.get();
        path.set(
                shown != null
                        ? shown.path()
                        : current.map(located -> located.folder() + " › "
                                        + located.node().name())
                                .orElse(""));
    }
}
