package dev.sluice.desktop.feature.failures.find;

import dev.sluice.desktop.feature.failures.parts.Wording;
import dev.sluice.desktop.feature.failures.scope.Standing;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.tree.Entry;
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

/** Lays the runtime's counts and messages out as the lines of a tree. A pipeline's key is its address. */
final class Branches {
    private Branches() {}

    /** {@code messages} holds those of each pipeline that has been opened, by its address. */
    static List<Entry<Branch>> entries(Tree tree, Map<String, Messages> messages) {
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

    /** Every line at or below these, but none below a pipeline. */
    static Stream<Entry<Branch>> flatten(List<Entry<Branch>> entries) {
        return entries.stream()
                .flatMap(entry -> entry.value() instanceof Branch.Folder
                        ? Stream.concat(Stream.of(entry), flatten(entry.children()))
                        : Stream.of(entry));
    }

    static List<Branch.Located> pipelines(List<Entry<Branch>> entries) {
        return flatten(entries)
                .flatMap(entry -> entry.value() instanceof Branch.Located found ? Stream.of(found) : Stream.empty())
                .toList();
    }

    private static Entry<Branch> project(
            OrganisationNode organisation, ProjectNode project, Map<String, Messages> messages) {
        String path = organisation.name() + " › " + project.name();
        return folder(
                organisation.id() + "/" + project.id(),
                project.name(),
                path,
                Feather.FOLDER,
                project.pipelines().stream()
                        .map(node -> pipeline(new Branch.Located(path, node), messages.get(node.address())))
                        .toList());
    }

    private static Entry<Branch> folder(String key, String name, String path, Ikon icon, List<Entry<Branch>> children) {
        return Entry.<Branch>of(key, new Branch.Folder(key, path, pipelines(children)), name, icon, children)
                .counting(children.stream().mapToLong(Entry::count).sum());
    }

    private static Entry<Branch> pipeline(Branch.Located located, @Nullable Messages messages) {
        PipelineNode node = located.node();
        long open = Standing.OPEN.of(node.counts());
        List<Entry<Branch>> children = new ArrayList<>();
        if (messages != null && open > 0) {
            messages.messages().forEach(message -> children.add(message(node, message)));
            if (messages.progress().next() != null) {
                children.add(Entry.of(
                        node.address() + " more",
                        new Branch.More(node),
                        "Show more",
                        Feather.MORE_HORIZONTAL,
                        List.of()));
            }
        }
        return Entry.<Branch>of(node.address(), located, node.name(), Feather.GIT_MERGE, children)
                .counting(open)
                .droppingInto(node.pipeline())
                .openedOnDemand();
    }

    private static Entry<Branch> message(PipelineNode node, FailedMessage message) {
        List<Entry<Branch>> logs = message.logs().stream()
                .map(log -> Entry.<Branch>of(
                        log.objectKey(),
                        new Branch.Message(node, message.failure(), log.objectKey()),
                        log.step() + " " + Formats.time(log.timestamp()),
                        Feather.FILE_TEXT,
                        List.of()))
                .toList();
        Failure failure = message.failure();
        return Entry.<Branch>of(
                        node.address() + " " + message.messageId(),
                        new Branch.Message(node, failure, null),
                        Wording.source(failure),
                        Feather.MAIL,
                        logs)
                .openedOnDemand();
    }
}
