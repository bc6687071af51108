package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.trial.Sample;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import java.util.Optional;

/**
 * A new pipeline.
 *
 * @param draft what it was meant to be, if that has problems and so could not be published
 */
public record Created(PipelineDetail pipeline, Optional<Sample> sample, Optional<JsonNode> draft) {}
