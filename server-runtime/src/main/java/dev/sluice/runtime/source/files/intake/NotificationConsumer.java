package dev.sluice.runtime.source.files.intake;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.raw.RawName;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.RequestBodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes notifications from the webhook to the queue, and from the queue to the intake, where pipelines take turns. */
record NotificationConsumer(
        FileQueue queue, RawBucket bucket, ProcessedNotifications processed, FileIntake intake, ProjectFolders folders)
        implements FileQueue.Handler {

    private static final Logger LOG = LoggerFactory.getLogger(NotificationConsumer.class);
    private static final int LARGEST_EVENT_MIB = 4;
    private static final int PARALLEL_LISTINGS = 8;

    void addTo(Routes routes, BearerToken webhookToken) {
        routes.external(
                Endpoint.ROOT + "/minio-events",
                "Take a bucket notification from MinIO",
                Routes.Credential.WEBHOOK_TOKEN,
                http -> {
                    webhookToken.require(http);
                    queue.send(Json.text(RequestBodies.object(RequestBodies.bytes(http, LARGEST_EVENT_MIB))));
                    return new Endpoint.None();
                });
    }

    @Override
    public String group(String body) {
        try {
            return read(body).stream()
                    .findFirst()
                    .map(first -> first.group(folders.projectOf(first.key())))
                    .orElse("");
        } catch (RuntimeException e) {
            // Nothing is admitted while MongoDB is down, and the message must still join a group.
            return "";
        }
    }

    @Override
    public void handle(List<String> bodies) {
        List<BucketNotification> unseen = unprocessed(bodies.stream()
                .flatMap(body -> read(body).stream())
                .filter(notification -> notification.bucket().equals(bucket.name())
                        && RawName.of(notification.key()).startsRun())
                .toList());
        Map<String, List<ObjectVersion>> versions = new LinkedHashMap<>();
        unseen.stream()
                .map(BucketNotification::key)
                .distinct()
                .gather(Gatherers.mapConcurrent(PARALLEL_LISTINGS, key -> Map.entry(key, bucket.versions(key))))
                .forEachOrdered(listed -> versions.put(listed.getKey(), listed.getValue()));
        intake.admitAll(intake.withoutRun(
                versions.values().stream().flatMap(List::stream).toList()));
        List<String> done = new ArrayList<>();
        for (BucketNotification notification : unseen) {
            List<ObjectVersion> found = versions.getOrDefault(notification.key(), List.of());
            if (!found.isEmpty()) {
                done.add(notification.id().orElseGet(found.getLast()::id));
            }
        }
        processed.addAll(done);
    }

    private List<BucketNotification> unprocessed(List<BucketNotification> all) {
        Set<String> known = processed.among(
                all.stream().flatMap(notification -> notification.id().stream()).toList());
        return all.stream()
                .filter(notification ->
                        notification.id().filter(known::contains).isEmpty())
                .toList();
    }

    private static List<BucketNotification> read(String body) {
        try {
            return BucketNotification.allIn(Json.parse(body));
        } catch (MalformedJsonException e) {
            LOG.warn("A message of the file queue is not JSON, and is dropped.");

            return List.of();
        }
    }
}
