package dev.sluice.runtime.target;

import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.target.bucket.BucketDriver;
import dev.sluice.runtime.target.mongo.MongoDriver;
import java.util.List;
import java.util.Objects;

/** Shows what lies in built-in targets. Other people's systems are only written to. */
final class ResultRoutes {
    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_LIMIT = 500;

    private final MongoDriver mongo;
    private final BucketDriver buckets;

    ResultRoutes(MongoDriver mongo, BucketDriver buckets) {
        this.mongo = mongo;
        this.buckets = buckets;
    }

    void addTo(Routes routes, Pipelines pipelines) {
        routes.serve(ResultApi.LATEST, request -> {
            int limit = Objects.requireNonNullElse(request.limit(), DEFAULT_LIMIT);
            if (limit < 1 || limit > MAX_LIMIT) {
                throw ApiException.invalid("limit must be from 1 to " + MAX_LIMIT + ".");
            }
            LivePipeline live = pipelines.require(request.pipeline());
            return new ResultApi.Results(live.pipeline().targets().keySet().stream()
                    .map(id -> latest(live, id, limit))
                    .toList());
        });
    }

    private TargetResults latest(LivePipeline live, String id, int limit) {
        Target target = live.pipeline().target(id);
        boolean builtIn = ConnectorType.BUILT_IN.containsKey(target.connector());
        return switch (target) {
            case Target.Mongo collection when builtIn -> mongo.latest(live.ref().project(), id, collection, limit);
            case Target.Bucket folder when builtIn -> buckets.latest(live, id, folder, limit);
            default -> new TargetResults(id, target.connector(), null, null, List.of());
        };
    }
}
