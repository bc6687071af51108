package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/**
 * What a new pipeline is made from, such as a sample or another pipeline, and the part of the form that asks about it.
 */
public interface PipelineOrigin {

    /** With no files, the form asks for a sample. */
    static PipelineOrigin sample(Workspace workspace, List<Path> files) {
        var origin = new SampleOrigin(workspace);
        files.stream().findFirst().map(FileSample::new).ifPresent(origin::read);
        return origin;
    }

    String title();

    Node view();

    /** A name for the pipeline, for as long as the person types none. */
    ObservableValue<String> suggestedName();

    ObjectNode definition(String code, String name);

    /** Called with the connectors of each project that is chosen. */
    default void offer(Map<String, ConnectorType> connectors) {}

    /** Called once, with the part of the form that says where the pipeline goes. */
    default void placeWith(NewPipelineViewModel place) {}

    /** Records to try the new pipeline on. */
    default Optional<SampleSource> sample() {
        return Optional.empty();
    }

    /** The code and the name come first, whatever {@code body} says they are. */
    static ObjectNode named(String code, String name, ObjectNode body) {
        ObjectNode definition = Json.object().put("pipelineCode", code).put("pipelineName", name);
        return definition.setAll(body.deepCopy().remove(List.of("pipelineCode", "pipelineName")));
    }
}
