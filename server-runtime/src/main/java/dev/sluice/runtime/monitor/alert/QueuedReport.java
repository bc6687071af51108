package dev.sluice.runtime.monitor.alert;

import dev.sluice.domain.api.AlertApi.Sending;
import java.time.Instant;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * That a run's report is to be sent, or has been. The names of these components are a stored format.
 *
 * @param id the run's, so that a run has one report
 */
public record QueuedReport(
        @BsonId String id,
        String pipelineId,
        String fileName,
        Instant at,
        Sending sending,
        @Nullable Instant sendAt,
        @Nullable String sendingTrouble)
        implements Outbox.Entry {}
