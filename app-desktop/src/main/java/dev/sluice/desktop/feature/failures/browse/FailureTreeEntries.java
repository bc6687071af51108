package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.query.StatusFilter;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.tree.TreeEntry;
import dev.sluice.domain.api.FailureApi.FailedMessage;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Messages;
import dev.sluice.domain.api.FailureApi.OrganisationNode;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.api.FailureApi.ProjectNode;
import dev.sluice.domain.api.FailureApi.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Builds the tree's nodes from the runtime's counts and messages. A pipeline's key is its address. */
final class FailureTreeEntries {
    private FailureTreeEntries() {}

    /** {@code messages} holds those of each pipeline that has been opened, by its address. */
    static List<TreeEntry<FailureTreeNode>> entries(Tree tree, Map<String, Messages> messages) {
        return tree.organisations().stream()
                .map(organisation -> folder(
                        organisation.id(),
                        organisation.name(),
                        organisation.name(),
                        Feather.BRIEFCASE,
                        organisation.projects().stream()
                                .map(project -> project(organisation, project, messages))
                                .toList()))
                .toList();
    }

    /** These nodes and their descendants, down to the pipelines. */
    static Stream<TreeEntry<FailureTreeNode>> flatten(List<TreeEntry<FailureTreeNode>> entries) {
        return entries.stream()
                .flatMap(entry -> entry.value() instanceof FailureTreeNode.Folder
                        ? Stream.concat(Stream.of(entry), flatten(entry.children()))
                        : Stream.of(entry));
    }

    static List<FailureTreeNode.PipelineItem> pipelines(List<TreeEntry<FailureTreeNode>> entries) {
        return flatten(entries)
                .flatMap(entry ->
                        entry.value() instanceof FailureTreeNode.PipelineItem found ? Stream.of(found) : Stream.empty())
                .toList();
    }

    private static TreeEntry<FailureTreeNode> project(
            OrganisationNode organisation, ProjectNode project, Map<String, Messages> messages) {
        String path = organisation.name() + " › " + project.name();
        return folder(
                organisation.id() + "/" + project.id(),
                project.name(),
                path,
                Feather.FOLDER,
                project.pipelines().stream()
                        .map(node ->
                                pipeline(new FailureTreeNode.PipelineItem(path, node), messages.get(node.address())))
                        .toList());
    }

    private static TreeEntry<FailureTreeNode> folder(
            String key, String name, String path, Ikon icon, List<TreeEntry<FailureTreeNode>> children) {
        return TreeEntry.<FailureTreeNode>of(
                        key, new FailureTreeNode.Folder(key, path, pipelines(children)), name, icon, children)
                .withCount(children.stream().mapToLong(TreeEntry::count).sum());
    }

    private static TreeEntry<FailureTreeNode> pipeline(FailureTreeNode.PipelineItem item, @Nullable Messages messages) {
        PipelineNode node = item.node();
        long open = StatusFilter.OPEN.countIn(node.counts());
        List<TreeEntry<FailureTreeNode>> children = new ArrayList<>();
        if (messages != null && open > 0) {
            messages.messages().forEach(message -> children.add(message(node, message)));
            if (messages.progress().next() != null) {
                children.add(TreeEntry.of(
                        node.address() + " more",
                        new FailureTreeNode.ShowMore(node),
                        "Show more",
                        Feather.MORE_HORIZONTAL,
                        List.of()));
            }
        }
        return TreeEntry.<FailureTreeNode>of(node.address(), item, node.name(), Feather.GIT_MERGE, children)
                .withCount(open)
                .withDropTarget(node.pipeline())
                .asLazy();
    }

    private static TreeEntry<FailureTreeNode> message(PipelineNode node, FailedMessage message) {
        List<TreeEntry<FailureTreeNode>> logs = message.logs().stream()
                .map(log -> TreeEntry.<FailureTreeNode>of(
                        log.objectKey(),
                        new FailureTreeNode.Message(node, message.failure(), log.objectKey()),
                        log.step() + " " + Formats.time(log.timestamp()),
                        Feather.FILE_TEXT,
                        List.of()))
                .toList();
        Failure failure = message.failure();
        return TreeEntry.<FailureTreeNode>of(
                        node.address() + " " + message.messageId(),
                        new FailureTreeNode.Message(node, failure, null),
                        FailureLabels.source(failure),
                        Feather.MAIL,
                        logs)
                .asLazy();
    }
}
