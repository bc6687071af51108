package dev.sluice.runtime.target;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.target.BucketKind.BucketTarget;
import dev.sluice.domain.target.BucketKind.S3Connector;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Connector.BuiltIn;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.HttpKind.HttpConnector;
import dev.sluice.domain.target.HttpKind.HttpTarget;
import dev.sluice.domain.target.MongoKind.MongoConnector;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.domain.target.SlackKind.SlackConnector;
import dev.sluice.domain.target.SlackKind.SlackTarget;
import dev.sluice.domain.target.SmtpKind.MailRecipients;
import dev.sluice.domain.target.SmtpKind.SmtpConnector;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.target.bucket.BucketDriver;
import dev.sluice.runtime.target.bucket.BuiltInBucketDriver;
import dev.sluice.runtime.target.http.HttpDriver;
import dev.sluice.runtime.target.mongo.BuiltInMongoDriver;
import dev.sluice.runtime.target.mongo.MongoDriver;
import dev.sluice.runtime.target.mongo.TextDates;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.postgres.PostgresDriver;
import dev.sluice.runtime.target.slack.SlackDriver;
import dev.sluice.runtime.target.smtp.SmtpDriver;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.UndoLog;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The registry of target drivers. It passes each call on to the driver of the connector's type. Thread-safe. */
public final class Targets implements AutoCloseable {
    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_LIMIT = 500;

    private final Map<ConnectorType, Registration<?, ?>> drivers = new EnumMap<>(ConnectorType.class);
    private final BuiltInMongoDriver builtInMongo;
    private final MongoDriver mongo;
    private final PostgresDriver postgres = new PostgresDriver();
    private final UndoNotes mongoNotes;
    private final BuiltInBucketDriver builtInBucket;

    /** {@code database} is Sluice's own. The built-in targets write through {@code ownMongo} and {@code ownObjects}. */
    public Targets(MongoClient ownMongo, MongoDatabase database, ObjectStore ownObjects) {
        mongoNotes = new UndoNotes(database);
        builtInMongo = new BuiltInMongoDriver(ownMongo, database, mongoNotes);
        mongo = new MongoDriver(database, mongoNotes);
        builtInBucket = new BuiltInBucketDriver(ownObjects, database);
        var http = new HttpDriver();
        add(ConnectorType.LOCAL_MONGODB, BuiltIn.class, MongoTarget.class, builtInMongo);
        add(ConnectorType.LOCAL_OBJECTS, BuiltIn.class, BucketTarget.class, builtInBucket);
        add(ConnectorType.MONGODB, MongoConnector.class, MongoTarget.class, mongo);
        add(ConnectorType.POSTGRES, PostgresConnector.class, PostgresTarget.class, postgres);
        add(ConnectorType.S3, S3Connector.class, BucketTarget.class, new BucketDriver(database));
        add(ConnectorType.HTTP, HttpConnector.class, HttpTarget.class, http);
        add(ConnectorType.SLACK, SlackConnector.class, SlackTarget.class, new SlackDriver(http));
        add(ConnectorType.SMTP, SmtpConnector.class, MailRecipients.class, new SmtpDriver());
    }

    /** Opens targets with their connectors as they are now. {@code connectors} finds one by project id and name. */
    public TargetWriter.Opener opener(BiFunction<String, String, Optional<Connector>> connectors) {
        return (pipeline, targetId) -> {
            Target target = pipeline.pipeline().target(targetId);
            return open(
                    pipeline,
                    target,
                    connectors
                            .apply(pipeline.ids().projectId(), target.connector())
                            .orElse(null));
        };
    }

    /** {@code target} need not be one of the pipeline's own. {@code connector} is null if it has been deleted. */
    public TargetWriter open(LivePipeline pipeline, Target target, @Nullable Connector connector) {
        // Work in flight keeps its version of the pipeline, which can outlive a connector.
        if (connector == null || connector.type() != target.type()) {
            return TargetWriter.failing(refused(
                    "the connector " + target.connector() + " was replaced or deleted while the record was on its way",
                    "Replay the record, which sends it through the pipeline's current version."));
        }
        return of(target.type()).open(pipeline, target, connector);
    }

    /**
     * Tests a connector, which need not be saved, and delivers nothing. Blocks for as long as its timeouts allow.
     *
     * @param targets the targets that use it, whose tables and collections are checked too
     */
    public List<Finding> check(ProjectRef project, String name, Connector connector, List<Target> targets)
            throws InterruptedException {
        return of(connector.type()).check(project, name, connector, targets);
    }

    /** The target's kind must declare {@link Capability#UNDO}, and be that of {@code connector}. */
    public UndoLog undoLog(LivePipeline pipeline, Target target, Connector connector) {
        return of(target.type()).undoLog(pipeline, target, connector);
    }

    /** For a pipeline that no longer exists. */
    public UndoLog postgresUndoLog(String name, Connector connector, PostgresTarget target) {
        return postgres.undoLog(name, (PostgresConnector) connector.options(), target);
    }

    /** Deletes what Sluice's own database holds about a deleted pipeline's loads, which includes users' values. */
    public void forgetPipeline(String pipelineId) {
        mongoNotes.deletePipeline(pipelineId);
        builtInBucket.forgetPipeline(pipelineId);
    }

    public TextDates textDates(BiFunction<String, String, Optional<Connector>> connectors) {
        return new TextDates(builtInMongo, mongo, connectors);
    }

    /** See {@link TargetDriver#hosts}. */
    public List<String> hosts(String name, Connector connector) {
        return of(connector.type()).hosts(name, connector);
    }

    /** The newest records of a target. For one that cannot be read, the result only names it. */
    TargetResults latest(LivePipeline pipeline, String targetId, int limit) {
        Target target = pipeline.pipeline().target(targetId);
        if (!target.can(Capability.READ)) {
            return new TargetResults(targetId, target.connector(), null, null, List.of());
        }
        TargetDriver.Contents contents = of(target.type()).read(pipeline, target, limit);
        return new TargetResults(
                targetId, target.connector(), contents.location(), contents.total(), contents.newest());
    }

    public void addTo(Routes routes, Pipelines pipelines) {
        routes.serve(ResultApi.LATEST, request -> {
            int limit = Objects.requireNonNullElse(request.limit(), DEFAULT_LIMIT);
            if (limit < 1 || limit > MAX_LIMIT) {
                throw ApiException.invalid("limit must be from 1 to " + MAX_LIMIT + ".");
            }
            LivePipeline live = pipelines.require(request.pipeline());
            // An admin owns the targets, and sees them as they are.
            SensitiveFields sensitive = Caller.current().is(Role.ADMIN, live.organisation())
                    ? SensitiveFields.NONE
                    : live.pipeline().sensitive();
            return new ResultApi.Results(live.pipeline().targets().keySet().stream()
                    .map(id -> latest(live, id, limit))
                    .map(found -> new TargetResults(
                            found.target(),
                            found.connector(),
                            found.place(),
                            found.total(),
                            found.records().stream().map(sensitive::hide).toList()))
                    .toList());
        });
    }

    @Override
    public void close() {
        drivers.values().forEach(registration -> registration.driver().close());
    }

    private <C extends Connector.Options, T extends Target.Options> void add(
            ConnectorType type, Class<C> connectors, Class<T> targets, TargetDriver<C, T> driver) {
        drivers.put(type, new Registration<>(connectors, targets, driver));
    }

    private Registration<?, ?> of(ConnectorType type) {
        return Objects.requireNonNull(drivers.get(type), type.code());
    }

    /** Gives a driver its settings as the classes that it expects. */
    private record Registration<C extends Connector.Options, T extends Target.Options>(
            Class<C> connectors, Class<T> targets, TargetDriver<C, T> driver) {
        TargetWriter open(LivePipeline pipeline, Target target, Connector connector) {
            return driver.open(
                    pipeline, target.connector(), connectors.cast(connector.options()), targets.cast(target.options()));
        }

        UndoLog undoLog(LivePipeline pipeline, Target target, Connector connector) {
            return driver.undoLog(
                    pipeline, target.connector(), connectors.cast(connector.options()), targets.cast(target.options()));
        }

        List<Finding> check(ProjectRef project, String name, Connector connector, List<Target> users)
                throws InterruptedException {
            // A connector that is being edited may have another type than the targets that use it now.
            List<T> matching = users.stream()
                    .filter(target -> target.type() == connector.type())
                    .map(target -> targets.cast(target.options()))
                    .toList();
            return driver.check(project, name, connectors.cast(connector.options()), matching);
        }

        List<String> hosts(String name, Connector connector) {
            return driver.hosts(name, connectors.cast(connector.options()));
        }

        TargetDriver.Contents read(LivePipeline pipeline, Target target, int limit) {
            return driver.read(pipeline, target.connector(), targets.cast(target.options()), limit);
        }
    }
}
