package dev.sluice.runtime.target;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.target.bucket.BucketDriver;
import dev.sluice.runtime.target.http.HttpDriver;
import dev.sluice.runtime.target.mongo.MongoDriver;
import dev.sluice.runtime.target.postgres.ConnectionPools;
import dev.sluice.runtime.target.postgres.PostgresCheck;
import dev.sluice.runtime.target.postgres.PostgresWriter;
import dev.sluice.runtime.target.slack.SlackDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Pairs a pipeline's target with its connector as that is now. */
public final class Targets implements TargetWriter.Opener, AutoCloseable {
    private final BiFunction<String, String, Optional<Connector>> connectors;
    private final MongoDriver mongo;
    private final BucketDriver buckets;
    private final ConnectionPools postgres = new ConnectionPools();
    private final HttpDriver http = new HttpDriver();
    private final SlackDriver slack = new SlackDriver(http);

    /** {@code connectors} finds one by its project's id and its name. {@code records} is Sluice's own database. */
    public Targets(
            BiFunction<String, String, Optional<Connector>> connectors,
            MongoClient ownMongo,
            MongoDatabase records,
            ObjectStore ownObjects) {
        this.connectors = connectors;
        this.mongo = new MongoDriver(ownMongo);
        this.buckets = new BucketDriver(ownObjects, records);
    }

    public void addTo(Routes routes, Pipelines pipelines) {
        new ResultRoutes(mongo, buckets).addTo(routes, pipelines);
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String targetId) {
        Target target = pipeline.pipeline().target(targetId);
        return open(
                pipeline,
                target,
                connectors.apply(pipeline.ids().projectId(), target.connector()).orElse(null));
    }

    /** {@code target} need not be one of the pipeline's own. */
    public TargetWriter open(LivePipeline pipeline, Target target, @Nullable Connector connector) {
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
                new PostgresWriter(postgres, server, table, pipeline.pipeline().schema());
            case Target.Http endpoint when connector instanceof Connector.Http server -> http.open(server, endpoint);
            case Target.Slack channel
            when connector instanceof Connector.Slack workspace -> slack.open(workspace, channel);
            // Work in flight keeps its version of the pipeline, which can outlive a connector.
            case Target.Mongo _, Target.Bucket _, Target.Postgres _, Target.Http _, Target.Slack _ ->
                TargetWriter.failing(Problem.of(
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
