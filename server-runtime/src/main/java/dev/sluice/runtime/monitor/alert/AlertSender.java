package dev.sluice.runtime.monitor.alert;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.target.Targets;
import dev.sluice.runtime.target.spi.TargetProblems;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.util.List;
import java.util.Optional;

/** Sends an alert to its pipeline's connector. */
record AlertSender(Pipelines pipelines, ConnectorStore connectors, Targets targets)
        implements Outbox.Sender<StoredAlert> {
    @Override
    public Optional<Outbox.Unsent> send(String pipelineId, StoredAlert alert) throws InterruptedException {
        LivePipeline pipeline = pipelines.byId(pipelineId).orElse(null);
        Target recipient =
                pipeline == null ? null : pipeline.pipeline().alerts().recipient();
        if (pipeline == null || recipient == null) {
            return Optional.of(
                    new Outbox.Unsent(TargetProblems.refused("the pipeline no longer sends its alerts anywhere", "")));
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
        return failures.stream().findFirst().map(failure -> new Outbox.Unsent(failure.problem(), failure.retryAfter()));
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
