package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.tree.CatalogScope;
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
        List<PipelineRef> pipelines = new CatalogScope.All()
                .pipelines(catalog).stream().map(PipelineSummary::pipeline).toList();
        Lists.update(getItems(), pipelines, pipeline -> pipeline);
        if (getValue() == null && pipelines.size() == 1) {
            setValue(pipelines.getFirst());
        }
    }
}
