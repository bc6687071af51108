package dev.sluice.runtime.monitor.alert;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.target.Targets;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sends each alert to its pipeline's connector. Pipelines are served side by side, so a dead connector keeps no other
 * alert back. Only a crash between sending and noting it repeats a message, under the same id.
 */
final class AlertSender {

    private static final Duration CLAIM_DURATION = Duration.ofMinutes(3);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Duration RETRY_LIMIT = Duration.ofDays(1);

    private final AlertStore store;
    private final Pipelines pipelines;
    private final ConnectorStore connectors;
    private final Targets targets;
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    AlertSender(AlertStore store, Pipelines pipelines, ConnectorStore connectors, Targets targets) {
        this.store = store;
        this.pipelines = pipelines;
        this.connectors = connectors;
        this.targets = targets;
    }

    /** Starts sending the messages that are due, and returns at once. */
    void sendDue(Scheduler scheduler) {
        for (String pipelineId : store.pipelinesWithMessagesDue(Instant.now())) {
            if (busy.add(pipelineId)) {
                scheduler.after("send a pipeline's alerts", Duration.ZERO, () -> drain(pipelineId));
            }
        }
    }

    private void drain(String pipelineId) {
        try {
            for (Optional<StoredAlert> next = claim(pipelineId); next.isPresent(); next = claim(pipelineId)) {
                send(pipelineId, next.get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();

        } finally {
            busy.remove(pipelineId);
        }
    }

    private Optional<StoredAlert> claim(String pipelineId) {
        return store.claimMessage(pipelineId, Instant.now(), Instant.now().plus(CLAIM_DURATION));
    }

    private void send(String pipelineId, StoredAlert alert) throws InterruptedException {
        LivePipeline pipeline = pipelines.byId(pipelineId).orElse(null);
        Target recipient =
                pipeline == null ? null : pipeline.pipeline().alerts().recipient();
        if (pipeline == null || recipient == null) {
            store.finishSending(alert, "the pipeline no longer sends its alerts anywhere");
            return;
        }
        var delivery = new Delivery(
                DeliveryId.of(MessageId.of(alert.id())),
                Metadata.ofEvent(pipeline.ids(), alert.id(), alert.at()),
                body(alert));
        List<DeliveryFailure> failures = targets.open(
                        pipeline,
                        recipient,
                        connectors
                                .find(pipeline.ids().projectId(), recipient.connector())
                                .orElse(null))
                .deliver(List.of(delivery));
        if (failures.isEmpty()) {
            store.finishSending(alert, null);
        } else {
            retryOrGiveUp(alert, failures.getFirst());
        }
    }

    /** Each pause is as long as all the waiting before it. */
    private void retryOrGiveUp(StoredAlert alert, DeliveryFailure failure) {
        Problem problem = failure.problem();
        Duration waited = Duration.between(alert.at(), Instant.now());
        if (problem.type() != Problem.Type.TARGET_UNAVAILABLE || waited.compareTo(RETRY_LIMIT) > 0) {
            store.finishSending(alert, problem.cause());
            return;
        }
        Duration pause = Collections.max(
                List.of(SHORTEST_PAUSE, failure.retryAfter(), Collections.min(List.of(waited, LONGEST_PAUSE))));
        store.postpone(alert, Instant.now().plus(pause), problem.cause());
    }

    private static ObjectNode body(StoredAlert alert) {
        return Json.object()
                .put("id", alert.id())
                .put("kind", alert.kind().code())
                .put("pipeline", alert.pipeline())
                .put("title", alert.title())
                .put("detail", alert.detail())
                .put("at", alert.at().toString())
                .put("cause", alert.cause())
                .put("runId", alert.runId());
    }
}
