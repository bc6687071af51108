package dev.sluice.benchmarks.faults;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.changestream.ChangeStreamDocument;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.pull.PullState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Tells from the runtime's own database what its pulls are doing, which also works while the runtime is paused. */
final class PullObserver implements AutoCloseable {
    private static final String STATES = "sourceStates";

    private final Mongo mongo;

    /** A pull that is under way. It is {@code storing} from the first byte that it fetches for the raw bucket to its end. */
    record OpenPull(String source, Instant startedAt, boolean storing) {}

    PullObserver(BenchRuntime runtime) {
        mongo = runtime.openMongo();
    }

    Optional<OpenPull> underWay(String source) {
        PullState state = stateOf(source);
        if (state == null || state.current() == null) {
            return Optional.empty();
        }
        long directories = mongo.database()
                .getCollection("pullDirectories")
                .countDocuments(
                        Filters.and(Filters.eq("pull.key", state.key()), Filters.eq("pull.fence", state.fence())));
        return Optional.of(new OpenPull(source, state.current().startedAt(), directories > 0));
    }

    /** Whether the last pull began after this time, and ended well. */
    boolean hasPulledSince(String source, Instant time) {
        PullState state = stateOf(source);
        SourceApi.LastPull last = state == null ? null : state.last();
        return last != null && last.error() == null && last.startedAt().isAfter(time);
    }

    /** Whether the pull failed, or was taken over. A later pull of its source must have ended. */
    boolean wasBrokenOff(OpenPull pull) {
        String last = "updateDescription.updatedFields.last.";
        try (var ends = mongo.database()
                .getCollection(STATES)
                .watch(List.of(Aggregates.match(Filters.and(
                        Filters.regex("documentKey._id", "/" + pull.source() + "$"),
                        Filters.gte(last + "startedAt", pull.startedAt())))))
                .startAtOperationTime(new BsonTimestamp((int) pull.startedAt().getEpochSecond(), 0))
                .cursor()) {
            ChangeStreamDocument<Document> first = ends.tryNext();
            for (int tries = 0; first == null && tries < 60; tries++) {
                first = ends.tryNext();
            }
            BsonDocument end = Optional.ofNullable(first)
                    .map(ChangeStreamDocument::getUpdateDescription)
                    .map(update -> update.getUpdatedFields())
                    .orElseThrow(
                            () -> new IllegalStateException("The end of " + pull + " is not in MongoDB's history."))
                    .getDocument("last");
            return end.isString("error")
                    || end.getDateTime("startedAt").getValue()
                            != pull.startedAt().toEpochMilli();
        }
    }

    @Override
    public void close() {
        mongo.close();
    }

    private @Nullable PullState stateOf(String source) {
        return mongo.database()
                .getCollection(STATES, PullState.class)
                .find(Filters.eq("sourceId", source))
                .first();
    }
}
