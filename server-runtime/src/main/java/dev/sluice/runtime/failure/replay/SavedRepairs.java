package dev.sluice.runtime.failure.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ReplayApi.SavedRepair;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import java.util.Collections;
import java.util.List;

/** Makes a repair part of its pipeline. */
record SavedRepairs(PipelinePublisher publisher) {
    private static final String PREPARE = "prepare";

    static void check(JsonNode repair) {
        if (Steps.parseRepair(repair).isEmpty()) {
            throw ApiException.invalid("The repair has no steps. Add one, and save it again.");
        }
    }

    /** Puts the steps at the start of {@code prepare}, which is where a preview and a replay run them. */
    LivePipeline save(SavedRepair request, String note) {
        check(request.repair());

        return publisher.edit(request.pipeline(), note, current -> {
            List<JsonNode> steps = publisher
                    .pipelines()
                    .salts()
                    .hide(current.ids().projectId(), request.repair())
                    .valueStream()
                    .toList();
            ObjectNode definition = current.pipeline().definition().deepCopy();
            List<JsonNode> prepare = definition.path(PREPARE).valueStream().toList();
            if (Collections.indexOfSubList(prepare, steps) == 0) {
                return definition;
            }
            if (request.baseVersion() != null && request.baseVersion() != current.version()) {
                throw ApiException.conflict(current.ref() + " is now at version " + current.version()
                        + ", but this repair was tried on version " + request.baseVersion()
                        + ". Preview it again, and then save it.");
            }
            definition.putArray(PREPARE).addAll(steps).addAll(prepare);
            return definition;
        });
    }
}
