package dev.sluice.runtime.destination;

import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.destination.http.HttpDestinations;
import dev.sluice.runtime.destination.mongo.MongoDestinations;
import dev.sluice.runtime.execution.Destination;
import dev.sluice.runtime.pipeline.Connectors;
import dev.sluice.runtime.pipeline.LivePipeline;
import java.time.Duration;

/** Pairs a pipeline's target with its connector as that is now. */
public final class Destinations implements Destination.Opener, AutoCloseable {
    private final Connectors connectors;
    private final MongoDestinations mongo;
    private final HttpDestinations http = new HttpDestinations();

    public Destinations(Connectors connectors, MongoDestinations mongo) {
        this.connectors = connectors;
        this.mongo = mongo;
    }

    @Override
    public Destination open(LivePipeline pipeline, String targetId) {
        Target target = pipeline.pipeline().target(targetId);
        Connector connector =
                connectors.find(pipeline.ids().projectId(), target.connector()).orElse(null);
        return switch (target) {
            case Target.Mongo collection
            when connector instanceof Connector.LocalMongo ->
                mongo.builtIn(pipeline.ref().project(), collection);
            case Target.Mongo collection
            when connector instanceof Connector.Mongo server -> mongo.external(server, collection);
            case Target.Http endpoint when connector instanceof Connector.Http server -> http.open(server, endpoint);
            case Target.Mongo _, Target.Http _ -> replaced(target);
        };
    }

    @Override
    public void close() {
        mongo.close();
        http.close();
    }

    /** Work in flight keeps its version of the pipeline, which can outlive a connector. */
    private static Destination replaced(Target target) {
        Problem problem = Problem.of(
                Problem.Type.TARGET_REFUSED,
                "the connector " + target.connector() + " was replaced while the record was on its way",
                "Replay the record, which sends it through the pipeline's current version.");
        return deliveries -> Destination.Setback.ofAll(deliveries, problem, Duration.ZERO);
    }
}
