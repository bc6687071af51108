package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.WriteError;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.MongoKind.MongoConnector;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonInvalidOperationException;
import org.bson.json.JsonMode;
import org.bson.json.JsonParseException;
import org.bson.json.JsonWriterSettings;
import org.jspecify.annotations.Nullable;

/**
 * Finds the collections that hold dates as text, for the doctor, and converts them.
 *
 * @param connectors finds a connector by project id and name
 */
public record TextDates(
        BuiltInMongoDriver builtIn, MongoDriver external, BiFunction<String, String, Optional<Connector>> connectors) {
    private static final String ISO_DATE = "^\\d{4}-\\d\\d-\\d\\d($|[T ]\\d\\d:)";
    private static final String FINER_THAN_MILLIS = ":\\d\\d[.,]\\d{3}0*[1-9]";
    // The doctor waits 20 seconds for all its checks.
    private static final Duration CHECK_TIME = Duration.ofSeconds(8);
    private static final Duration STEP_TIME = Duration.ofSeconds(10);
    private static final JsonWriterSettings EXACT =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    public void addTo(Routes routes, Pipelines pipelines) {
        routes.serve(
                ResultApi.CONVERT_DATES,
                request -> convert(pipelines.require(request.pipeline()), request.target(), request.after()));
    }

    /** Text is no fault, because such a collection works as it always did. */
    public List<Finding> findings(List<LivePipeline> pipelines) {
        List<CompletableFuture<Optional<String>>> checks = new ArrayList<>();
        for (LivePipeline pipeline : pipelines) {
            pipeline.pipeline().targets().forEach((id, target) -> {
                if (target.options() instanceof MongoTarget mongo) {
                    Optional<String> unchecked = Optional.of(
                            "The collection " + mongo.collection() + " of " + pipeline.ref()
                                    + " did not answer in time, so it was not checked for dates that are stored as text.");
                    checks.add(
                            CompletableFuture.supplyAsync(() -> advice(pipeline, id, mongo), Thread::startVirtualThread)
                                    .completeOnTimeout(unchecked, CHECK_TIME.toMillis(), TimeUnit.MILLISECONDS)
                                    .exceptionally(_ -> unchecked));
                }
            });
        }
        return checks.stream()
                .flatMap(check -> check.join().stream())
                .map(message -> new Finding("dates", true, message))
                .toList();
    }

    /** Converts for some seconds, and says where the next call goes on. Throws an {@code ApiException}. */
    private ResultApi.Converted convert(LivePipeline pipeline, String targetId, @Nullable String after) {
        Target target = pipeline.pipeline().targets().get(targetId);
        if (target == null || !(target.options() instanceof MongoTarget mongo)) {
            throw ApiException.notFound(pipeline.ref() + " has no MongoDB target " + targetId + ".");
        }
        try {
            return stored(pipeline, targetId, mongo)
                    .map(dates -> convert(dates, fields(pipeline, targetId, dates), mongo, position(after)))
                    .orElse(new ResultApi.Converted(0, 0, null));
        } catch (MongoBulkWriteException e) {
            // The server's message may quote a document's values.
            throw ApiException.conflict(
                    "The collection " + mongo.collection() + " refused a converted document with code "
                            + e.getWriteErrors().stream()
                                    .mapToInt(WriteError::getCode)
                                    .findFirst()
                                    .orElse(e.getCode())
                            + ". Let its rules and unique indexes take dates, and run the command again.");
        } catch (MongoException e) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR,
                    MongoProblems.outage(target.connector(), e).message()
                            + ". Run the command again when that is mended.");
        }
    }

    private Optional<String> advice(LivePipeline pipeline, String targetId, MongoTarget target) {
        return stored(pipeline, targetId, target)
                .map(dates -> fields(pipeline, targetId, dates).stream()
                        .filter(field -> dates.holdsText(field, ISO_DATE, CHECK_TIME))
                        .map(FieldPath::toString)
                        .collect(Collectors.joining(", ")))
                .filter(names -> !names.isEmpty())
                .map(names -> "The collection " + target.collection() + " holds the dates in " + names
                        + " as text, so queries by date miss them. Convert them with: sluice convert-dates --pipeline "
                        + pipeline.ref() + " --target " + targetId);
    }

    private static ResultApi.Converted convert(
            CollectionDates dates, Set<FieldPath> fields, MongoTarget target, @Nullable BsonDocument from) {
        List<FieldPath> tooFine = FieldPath.of(target.keyFields()).stream()
                .filter(key -> fields.contains(key)
                        && !dates.isMarked(key)
                        && dates.holdsText(key, FINER_THAN_MILLIS, Duration.ZERO))
                .toList();
        fields.stream().filter(field -> !tooFine.contains(field)).forEach(dates::mark);
        DateConverter converter = dates.converter();
        long deadline = System.nanoTime() + STEP_TIME.toNanos();
        BsonDocument next = from;
        do {
            next = converter.convertPage(next);
        } while (next != null && System.nanoTime() - deadline < 0);
        if (next == null && !tooFine.isEmpty()) {
            throw ApiException.conflict("The key " + tooFine.getFirst() + " of " + target.collection()
                    + " stays text, because it has times that are finer than the milliseconds of a BSON date. Any other"
                    + " dates were converted. To convert this field too, tell the records apart by other keyFields.");
        }
        return new ResultApi.Converted(
                converter.converted(), converter.notDates(), next == null ? null : next.toJson(EXACT));
    }

    private static @Nullable BsonDocument position(@Nullable String after) {
        try {
            return after == null ? null : BsonDocument.parse(after);
        } catch (JsonParseException | BsonInvalidOperationException e) {
            throw ApiException.invalid("after must be the next of an earlier reply.");
        }
    }

    private static Set<FieldPath> fields(LivePipeline pipeline, String targetId, CollectionDates dates) {
        return dates.withFoundTexts(
                FieldPath.of(pipeline.pipeline().dateFields(targetId).keySet()));
    }

    /** A time series is left out, because MongoDB does not let its values be changed. */
    private Optional<CollectionDates> stored(LivePipeline pipeline, String targetId, MongoTarget target) {
        return connectors
                .apply(
                        pipeline.ids().projectId(),
                        pipeline.pipeline().target(targetId).connector())
                .map(connector -> connector.options() instanceof MongoConnector server
                        ? external.database(server)
                        : builtIn.database(pipeline.ref().project()))
                .flatMap(database -> CollectionDates.find(database, target.collection(), builtIn.own()))
                .filter(dates -> dates.timeField() == null);
    }
}
