package dev.sluice.runtime.destination;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.Finding;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.name.ProjectRef;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.destination.bucket.BucketDestinations;
import dev.sluice.runtime.destination.http.HttpDestinations;
import dev.sluice.runtime.destination.mongo.MongoDestinations;
import dev.sluice.runtime.destination.postgres.Connections;
import dev.sluice.runtime.destination.postgres.PostgresCheck;
import dev.sluice.runtime.destination.postgres.PostgresDestination;
import dev.sluice.runtime.destination.slack.SlackDestinations;
import dev.sluice.runtime.execution.Destination;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Routes;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Pairs a pipeline's target with its connector as that is now. */
public final class Destinations implements Destination.Opener, AutoCloseable {
    private final BiFunction<String, String, Optional<Connector>> connectors;
    private final MongoDestinations mongo;
    private final BucketDestinations buckets;
    private final Connections postgres = new Connections();
    private final HttpDestinations http = new HttpDestinations();
    private final SlackDestinations slack = new SlackDestinations(http);

    /** {@code connectors} finds one by its project's id and its name. {@code records} is Sluice's own database. */
    public Destinations(
            BiFunction<String, String, Optional<Connector>> connectors,
            MongoClient ownMongo,
            MongoDatabase records,
            ObjectStore ownObjects) {
        this.connectors = connectors;
        this.mongo = new MongoDestinations(ownMongo);
        this.buckets = new BucketDestinations(ownObjects, records);
    }

    public void addTo(Routes routes, Pipelines pipelines) {
        new ResultRoutes(mongo, buckets).addTo(routes, pipelines);
    }

    @Override
    public Destination open(LivePipeline pipeline, String targetId) {
        Target target = pipeline.pipeline().target(targetId);
        return open(
                pipeline,
                target,
                connectors.apply(pipeline.ids().projectId(), target.connector()).orElse(null));
    }

    /** {@code target} need not be one of the pipeline's own. */
    public Destination open(LivePipeline pipeline, Target target, @Nullable Connector connector) {
        return switch (target) {
            case Target.Mongo collection
            when connector instanceof Connector.LocalMongo ->
                mongo.builtIn(pipeline.ref().project(), collection);
            case Target.Mongo collection
            when connector instanceof Connector.Mongo server -> mongo.external(server, collection);
            case Target.Bucket folder
            when connector instanceof Connector.LocalObjects -> buckets.builtIn(pipeline, folder);
            case Target.Bucket folder
            when connector instanceof Connector.S3 store -> buckets.external(pipeline, store, folder);
            case Target.Postgres table
            when connector instanceof Connector.Postgres server ->
                new PostgresDestination(
                        postgres, server, table, pipeline.pipeline().schema());
            case Target.Http endpoint when connector instanceof Connector.Http server -> http.open(server, endpoint);
            case Target.Slack channel
            when connector instanceof Connector.Slack workspace -> slack.open(workspace, channel);
            // Work in flight keeps its version of the pipeline, which can outlive a connector.
            case Target.Mongo _, Target.Bucket _, Target.Postgres _, Target.Http _, Target.Slack _ ->
                Destination.closed(Problem.of(
                        Problem.Type.TARGET_REFUSED,
                        "the connector " + target.connector()
                                + " was replaced or deleted while the record was on its way",
                        "Replay the record, which sends it through the pipeline's current version."));
        };
    }

    /**
     * Tries a connector, which need not be saved, and delivers nothing. Blocks for as long as its timeouts allow.
     *
     * @param targets those that use it, whose tables and collections are looked at too
     */
    public List<Finding> check(ProjectRef project, String name, Connector connector, List<Target> targets)
            throws InterruptedException {
        return switch (connector) {
            case Connector.LocalMongo _ -> mongo.checkBuiltIn(project, name);
            case Connector.Mongo server -> mongo.check(name, server, only(Target.Mongo.class, targets));
            case Connector.LocalObjects _ -> buckets.checkBuiltIn(project, name);
            case Connector.S3 store -> buckets.check(name, store, only(Target.Bucket.class, targets));
            case Connector.Postgres server -> PostgresCheck.run(name, server, only(Target.Postgres.class, targets));
            case Connector.Http server -> List.of(http.check(name, server));
            case Connector.Slack workspace -> List.of(slack.check(name, workspace));
        };
    }

    @Override
    public void close() {
        mongo.close();
        buckets.close();
        postgres.close();
        http.close();
    }

    private static <T extends Target> List<T> only(Class<T> kind, List<Target> targets) {
        return targets.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
