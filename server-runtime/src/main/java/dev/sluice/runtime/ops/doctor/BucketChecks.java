package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.runtime.platform.service.MinioService;
import dev.sluice.runtime.platform.store.ObjectStore;
import io.minio.BucketExistsArgs;
import io.minio.GetBucketNotificationArgs;
import io.minio.GetBucketVersioningArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import io.minio.messages.NotificationConfiguration.QueueConfiguration;
import io.minio.messages.VersioningConfiguration;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the buckets and their notifications. In a store that is not {@code managed}, versioning and notifications are
 * its owner's choice, so their absence is reported but is not a fault.
 */
record BucketChecks(ObjectStore store, boolean managed, int sweepSeconds) {
    private static final String RESTART = " Restart Sluice, which sets it up again.";

    private interface Check {
        Finding run() throws MinioException;
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        for (String bucket : List.of(store.rawBucket(), store.failureBucket(), store.dataBucket())) {
            findings.add(runCheck("bucket", bucket, () -> bucket(bucket)));
        }
        if (findings.getFirst().ok()) {
            findings.add(runCheck("versioning", store.rawBucket(), this::versioning));
            findings.add(runCheck("notifications", store.rawBucket(), this::notifications));
        }
        return findings;
    }

    private Finding bucket(String name) throws MinioException {
        return store.client()
                        .bucketExists(BucketExistsArgs.builder().bucket(name).build())
                ? new Finding("bucket", true, name + " exists")
                : new Finding("bucket", false, "The bucket " + name + " is missing." + RESTART);
    }

    private Finding versioning() throws MinioException {
        String raw = store.rawBucket();
        var asked = GetBucketVersioningArgs.builder().bucket(raw).build();
        if (store.client().getBucketVersioning(asked).status() == VersioningConfiguration.Status.ENABLED) {
            return new Finding("versioning", true, raw + " keeps every version of a file");
        }
        return absent(
                "versioning",
                raw + " is not versioned, so a file that is overwritten before its run ends is lost to that run.",
                " To change that: mc version enable ALIAS/" + raw);
    }

    private Finding notifications() throws MinioException {
        String raw = store.rawBucket();
        List<QueueConfiguration> rules = store.client()
                .getBucketNotification(
                        GetBucketNotificationArgs.builder().bucket(raw).build())
                .queueConfigurations();
        for (QueueConfiguration rule : rules) {
            if (rule.events().stream().anyMatch(event -> event.startsWith("s3:ObjectCreated"))
                    && (!managed || rule.queue().endsWith(MinioService.WEBHOOK_ARN.replaceFirst(".*::", ":")))) {
                return new Finding("notifications", true, raw + " announces new files to " + rule.queue());
            }
        }
        return absent(
                "notifications",
                raw + " does not announce new files, so each waits up to " + sweepSeconds + " seconds for a sweep."
                        + " On MinIO, files in a folder that has the name of an object, as a.csv/ beside a.csv, are then neither loaded nor reported.",
                " To change that, point a webhook of the store at /api/v1/minio-events.");
    }

    private Finding absent(String check, String what, String adviceForExternalStore) {
        return new Finding(check, !managed, what + (managed ? RESTART : adviceForExternalStore));
    }

    private Finding runCheck(String check, String bucket, Check query) {
        try {
            return query.run();
        } catch (ErrorResponseException e) {
            // Sluice itself needs no right to read a bucket's settings, and not every store has them.
            boolean optional = !managed && !check.equals("bucket");
            return new Finding(
                    check,
                    optional,
                    "The object store refused a question about " + bucket + " ("
                            + e.errorResponse().code() + ")."
                            + (optional ? "" : " Check objectStore.accessKey and secretKey, and what they may do."));
        } catch (MinioException | IllegalStateException e) {
            return new Finding(
                    check, false, "The object store did not answer about " + bucket + ". Check that it is running.");
        }
    }
}
