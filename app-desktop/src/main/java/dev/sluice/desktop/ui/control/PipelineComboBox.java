package dev.sluice.desktop.ui.control;

import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** A drop-down list of all pipelines. */
public final class PipelineComboBox extends ComboBox<PipelineRef> {
    public PipelineComboBox() {
        setPromptText("Choose a pipeline");
        setMaxWidth(Double.MAX_VALUE);
        setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable PipelineRef pipeline) {
                return pipeline == null ? getPromptText() : Formats.path(pipeline);
            }

            @Override
            public PipelineRef fromString(String text) {
                return PipelineRef.parse(text.replace(" › ", "/"));
            }
        });
    }

    /** Keeps the choice. Where there is only one pipeline, chooses it. */
    public void setCatalog(Catalog catalog) {
        List<PipelineRef> pipelines = catalog.organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .flatMap(project -> project.pipelines().stream())
                .map(PipelineSummary::pipeline)
                .toList();
        Lists.update(getItems(), pipelines, pipeline -> pipeline);
        if (getValue() == null && pipelines.size() == 1) {
            setValue(pipelines.getFirst());
        }
    }
}
