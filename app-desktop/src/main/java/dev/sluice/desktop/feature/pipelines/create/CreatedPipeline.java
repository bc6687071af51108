package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import java.util.Optional;

/**
 * A new pipeline.
 *
 * @param draft what it was meant to be, if that has problems and so could not be published
 */
public record CreatedPipeline(PipelineDetail pipeline, Optional<SampleSource> sample, Optional<JsonNode> draft) {}
