package dev.sluice.desktop.feature.failures.find;

import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a line of the failure tree stands for. */
sealed interface Branch {
    /** An organisation or a project. */
    record Folder(String key, String path, List<Located> pipelines) implements Branch {}

    /** A pipeline, and the names of its organisation and project. */
    record Located(String folder, PipelineNode node) implements Branch {}

    /** {@code objectKey} picks one of the message's logs. */
    record Message(
            PipelineNode node, Failure failure, @Nullable String objectKey) implements Branch {}

    /** The last line under a pipeline that has more messages than are shown. */
    record More(PipelineNode node) implements Branch {}
}
