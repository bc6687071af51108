package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a node in the failure tree. */
sealed interface FailureTreeNode {
    /** An organisation or a project. */
    record Folder(String key, String path, List<PipelineItem> pipelines) implements FailureTreeNode {}

    /** A pipeline, and the names of its organisation and project. */
    record PipelineItem(String projectPath, PipelineNode node) implements FailureTreeNode {}

    /** {@code objectKey} picks one of the message's logs. */
    record Message(
            PipelineNode node, Failure failure, @Nullable String objectKey) implements FailureTreeNode {}

    /** The last node under a pipeline that has more messages than are shown. */
    record ShowMore(PipelineNode node) implements FailureTreeNode {}
}
