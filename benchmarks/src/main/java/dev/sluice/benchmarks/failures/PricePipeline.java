package dev.sluice.benchmarks.failures;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.util.Map;

/** The pipeline of the failure cases. */
public final class PricePipeline {
    public static final PipelineRef REF = PipelineRef.parse("bench/markets/prices");

    public static final String BUNDLE = """
            {"organisation": "bench", "project": "markets", "pipelines": [{
              "pipelineCode": "prices",
              "schema": {"fields": [
                {"name": "symbol", "type": "string", "required": true},
                {"name": "close", "type": "decimal", "min": 0},
                {"name": "volume", "type": "int"},
                {"name": "day", "type": "date"}]},
              "startNodeId": "store",
              "nodes": {"store": {"type": "end", "target_id": "prices"}},
              "targets": {"prices": {"connector": "local-mongodb", "collection": "prices"}}}]}""";

    private PricePipeline() {}

    static LivePipeline live(AdminApi api) {
        CatalogApi.Organisation organisation =
                api.call(CatalogApi.CATALOG).organisations().getFirst();
        CatalogApi.PipelineDetail detail = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(REF));
        return new LivePipeline(
                new PipelineIds(
                        organisation.organisationId(),
                        organisation.projects().getFirst().projectId(),
                        detail.summary().pipelineId()),
                REF,
                detail.summary().version(),
                Pipeline.parse(detail.definition(), Map.of()),
                detail.taskQueue());
    }
}
