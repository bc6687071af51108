package dev.sluice.runtime.source.files.intake;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.RequestBodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        // The second is where the set-up of Datris points MinIO.
        for (String root : List.of(Endpoint.ROOT, "")) {
            routes.external(
                    root + "/minio-events",
                    "Take a bucket notification from MinIO",
                    Routes.Credential.WEBHOOK_TOKEN,
                    http -> {
                        webhookToken.require(http);
                        queue.send(Json.text(RequestBodies.object(RequestBodies.bytes(http, LARGEST_EVENT_MIB))));
                        return new Endpoint.None();
                    });
        }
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
        List<BucketNotification> written = bodies.stream()
                .flatMap(body -> read(body).stream())
                .filter(notification -> notification.bucket().equals(bucket.name()))
                .toList();
        processed.addKeys(written.stream()
                .map(BucketNotification::key)
                .filter(key -> RawKeys.whyInvalid(key).isEmpty())
                .toList());
        List<BucketNotification> unseen = unprocessed(written.stream()
                .filter(notification -> RawName.of(notification.key()).startsRun())
                .toList());
        Map<String, List<ObjectVersion>> versions = new LinkedHashMap<>();
        unseen.stream()
                .map(BucketNotification::key)
                .distinct()
                .gather(Gatherers.mapConcurrent(PARALLEL_LISTINGS, key -> Map.entry(key, versionsOf(key, unseen))))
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

    /** The versions that the notifications name, and any others that a sweep would load. */
    private List<ObjectVersion> versionsOf(String key, List<BucketNotification> all) {
        List<BucketNotification> own = all.stream()
                .filter(notification -> notification.key().equals(key))
                .toList();
        List<BucketListing.Listed> history = bucket.listedHistory(key);
        if (history.isEmpty()) {
            return own.stream()
                    .flatMap(notification -> bucket.stat(key, notification.versionId(), notification.time()).stream())
                    .toList();
        }
        List<ObjectVersion> present = BucketListing.notDeletedSince(history);
        return history.stream()
                .filter(entry -> !entry.deleted())
                .map(BucketListing.Listed::version)
                .filter(version -> present.contains(version)
                        || own.stream()
                                .anyMatch(notification -> notification.id().equals(Optional.of(version.id()))))
                .toList();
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
