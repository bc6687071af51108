package dev.sluice.runtime.monitor.alert;

import dev.sluice.domain.api.AlertApi.Alert;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.AlertApi.Sending;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.time.Instant;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * An alert as MongoDB holds it. The names of these components are a stored format.
 *
 * @param key unique among all alerts; one that {@code recurs} gives it up when it ends
 * @param sendAt when its message is next tried
 */
public record StoredAlert(
        @BsonId String id,
        @Nullable String key,
        boolean recurs,
        Kind kind,
        @Nullable String pipelineId,
        @Nullable String pipeline,
        String title,
        String detail,
        @Nullable String cause,
        @Nullable String runId,
        Instant at,
        @Nullable Instant endedAt,
        boolean dismissed,
        @Nullable Sending sending,
        @Nullable Instant sendAt,
        @Nullable String sendingTrouble)
        implements Outbox.Entry {

    private static final int LONGEST_TEXT = 1000;

    static StoredAlert of(AlertCondition condition, Instant now) {
        LivePipeline pipeline = condition.pipeline();
        boolean sends = pipeline != null && pipeline.pipeline().alerts().recipient() != null;
        AlertCondition.Description description = condition.description();
        return new StoredAlert(
                new ObjectId().toHexString(),
                condition.key(),
                condition.recurs(),
                condition.kind(),
                pipeline == null ? null : pipeline.id(),
                pipeline == null ? null : pipeline.ref().toString(),
                Values.truncate(description.title(), LONGEST_TEXT),
                Values.truncate(description.detail(), LONGEST_TEXT),
                description.cause(),
                description.runId(),
                now,
                null,
                false,
                sends ? Sending.WAITING : null,
                sends ? now : null,
                null);
    }

    Alert toApi() {
        return new Alert(
                id,
                kind,
                pipeline == null ? null : PipelineRef.parse(pipeline),
                title,
                detail,
                at,
                endedAt,
                cause,
                runId,
                sending,
                sendingTrouble);
    }
}
