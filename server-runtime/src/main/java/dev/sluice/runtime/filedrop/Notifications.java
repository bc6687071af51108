package dev.sluice.runtime.filedrop;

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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes events from the webhook to the queue, and from the queue to the intake. */
final class Notifications {
    private static final Logger LOG = LoggerFactory.getLogger(Notifications.class);
    private static final int LARGEST_EVENT_MIB = 4;
    private static final int PARALLEL_LISTINGS = 8;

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

    private void handle(List<String> bodies) {
        List<Notification> news = unprocessed(bodies.stream()
                .flatMap(body -> read(body).stream())
                .filter(notification -> notification.bucket().equals(bucket.name())
                        && RawName.of(notification.key()).asksForRun())
                .toList());
        Map<String, List<ObjectVersion>> versions = new LinkedHashMap<>();
        news.stream()
                .map(Notification::key)
                .distinct()
                .gather(Gatherers.mapConcurrent(PARALLEL_LISTINGS, key -> Map.entry(key, bucket.versions(key))))
                .forEachOrdered(listed -> versions.put(listed.getKey(), listed.getValue()));
        intake.takeAll(intake.unanswered(
                versions.values().stream().flatMap(List::stream).toList()));
        List<String> done = new ArrayList<>();
        for (Notification notification : news) {
            List<ObjectVersion> found = versions.getOrDefault(notification.key(), List.of());
            if (!found.isEmpty()) {
                done.add(notification.id().orElseGet(found.getLast()::id));
            }
        }
        processed.addAll(done);
    }

    private List<Notification> unprocessed(List<Notification> all) {
        Set<String> known = processed.among(
                all.stream().flatMap(notification -> notification.id().stream()).toList());
        return all.stream()
                .filter(notification ->
                        notification.id().filter(known::contains).isEmpty())
                .toList();
    }

    private static List<Notification> read(String body) {
        try {
            return Notification.allIn(Json.parse(body));
        } catch (MalformedJsonException e) {
            LOG.warn("Dropped a message of the file queue that is not JSON.");
            return List.of();
        }
    }
}
