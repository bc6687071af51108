package dev.sluice.runtime.filedrop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.raw.RawName;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Bodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.raw.ObjectVersion;
import dev.sluice.runtime.raw.RawBucket;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes events from the webhook to the queue, and from the queue to the intake. */
final class Notifications {
    private static final Logger LOG = LoggerFactory.getLogger(Notifications.class);
    private static final int LARGEST_EVENT_MIB = 4;

    private final FileQueue queue;
    private final RawBucket bucket;
    private final ProcessedIds processed;
    private final Intake intake;

    Notifications(FileQueue queue, RawBucket bucket, ProcessedIds processed, Intake intake) {
        this.queue = queue;
        this.bucket = bucket;
        this.processed = processed;
        this.intake = intake;
    }

    void addTo(Routes routes, BearerToken webhookToken) {
        routes.foreign(
                Endpoint.ROOT + "/minio-events",
                "Take a bucket notification from MinIO",
                Routes.Credential.WEBHOOK_TOKEN,
                http -> {
                    webhookToken.require(http);
                    queue.send(Json.text(Bodies.object(Bodies.bytes(http, LARGEST_EVENT_MIB))));
                    return new Endpoint.None();
                });
    }

    void start() {
        queue.consume(this::handle);
    }

    private void handle(String body) {
        JsonNode event;
        try {
            event = Json.parse(body);
        } catch (MalformedJsonException e) {
            LOG.warn("Dropped a message of the file queue that is not JSON.");
            return;
        }
        for (Notification notification : Notification.allIn(event)) {
            if (notification.bucket().equals(bucket.name())
                    && RawName.of(notification.key()).asksForRun()) {
                follow(notification);
            }
        }
    }

    private void follow(Notification notification) {
        Optional<String> id = ObjectVersion.idOf(notification.key(), notification.versionId());
        if (id.filter(processed::contains).isPresent()) {
            return;
        }
        List<ObjectVersion> versions = bucket.versions(notification.key());
        intake.unanswered(versions).forEach(intake::take);
        if (!versions.isEmpty()) {
            processed.add(id.orElseGet(versions.getLast()::id));
        }
    }
}
