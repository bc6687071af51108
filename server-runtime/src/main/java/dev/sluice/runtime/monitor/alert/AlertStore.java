package dev.sluice.runtime.monitor.alert;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.or;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.AlertApi.AlertList;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.web.Caller;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.conversions.Bson;

/** Keeps alerts until 30 days after they end. Its unique index of keys is what makes one alert of one condition. */
final class AlertStore {
    private static final String KEY = "key";
    private static final String PIPELINE = "pipelineId";
    private static final String ENDED_AT = "endedAt";
    private static final String DISMISSED = "dismissed";
    private static final long KEPT_DAYS = 30;
    private static final int LONGEST_LIST = 200;

    private final MongoCollection<StoredAlert> alerts;

    AlertStore(MongoDatabase database) {
        alerts = database.getCollection("alerts", StoredAlert.class);
        alerts.createIndex(
                Indexes.ascending(KEY), new IndexOptions().unique(true).sparse(true));
        alerts.createIndex(Indexes.ascending(ENDED_AT), new IndexOptions().expireAfter(KEPT_DAYS, TimeUnit.DAYS));
        alerts.createIndex(Indexes.descending(DISMISSED, "at", "_id"));
    }

    List<StoredAlert> ongoing() {
        return alerts.find(exists(ENDED_AT, false)).into(new ArrayList<>());
    }

    /** If the key has an alert already, that one goes on, and nothing is sent again. */
    void raise(AlertCondition condition, Instant now) {
        try {
            alerts.insertOne(StoredAlert.of(condition, now));
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw e;
            }
            alerts.updateOne(eq(KEY, condition.key()), unset(ENDED_AT));
        }
    }

    void end(StoredAlert alert, Instant now) {
        alerts.updateOne(eq(alert.id()), alert.recurs() ? combine(set(ENDED_AT, now), unset(KEY)) : set(ENDED_AT, now));
    }

    /** For a kind that does not recur. Ends those that were raised no later than {@code raisedBy}. */
    void endAll(String pipelineId, Kind kind, Instant raisedBy, Instant now) {
        alerts.updateMany(
                and(exists(ENDED_AT, false), eq(PIPELINE, pipelineId), eq("kind", kind), lte("at", raisedBy)),
                set(ENDED_AT, now));
    }

    AlertList list(List<LivePipeline> pipelines) {
        Bson shown = and(eq(DISMISSED, false), visible(pipelines));
        return new AlertList(
                alerts.find(shown)
                        .sort(Sorts.descending("at", "_id"))
                        .limit(LONGEST_LIST)
                        .map(StoredAlert::toApi)
                        .into(new ArrayList<>()),
                alerts.countDocuments(shown));
    }

    void dismiss(List<String> ids, List<LivePipeline> pipelines) {
        alerts.updateMany(and(in("_id", ids), visible(pipelines)), set(DISMISSED, true));
    }

    /** Those of these pipelines, and for the owner those of none. */
    private static Bson visible(List<LivePipeline> pipelines) {
        Bson theirs = in(PIPELINE, pipelines.stream().map(LivePipeline::id).toList());
        return Caller.current().isOwner() ? or(theirs, exists(PIPELINE, false)) : theirs;
    }

    MongoCollection<StoredAlert> messages() {
        return alerts;
    }
}
