package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.source.PipelineSource;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** Makes a pipeline as a copy of another pipeline's live version. */
public record CopyOrigin(PipelineDetail source) implements PipelineOrigin {

    @Override
    public String title() {
        return "Duplicate " + source.summary().name();
    }

    @Override
    public Node view() {
        return new Callout(
                Tone.INFO,
                "The copy starts from version " + source.summary().version()
                        + ", and delivers to the same targets until you change them. Sources, failures and files are not copied.");
    }

    @Override
    public ObservableValue<String> suggestedName() {
        return new SimpleStringProperty(source.summary().name() + " copy");
    }

    @Override
    public ObjectNode definition(String code, String name) {
        // Two sources on one folder would move or delete each other's files.
        return PipelineOrigin.named(code, name, (ObjectNode) source.definition())
                .without(PipelineSource.KEY);
    }
}
