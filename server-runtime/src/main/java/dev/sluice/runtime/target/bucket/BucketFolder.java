package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.target.Finding;
import io.minio.GetObjectArgs;
import io.minio.MinioClient;
import io.minio.PutObjectArgs;
import io.minio.RemoveObjectArgs;
import io.minio.StatObjectArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;

/**
 * The folder of a bucket that a target writes to. A fault of the store is thrown as a {@code ProblemException}.
 *
 * @param endpoint empty for the built-in store, whose port may change
 */
record BucketFolder(String connector, MinioClient client, String endpoint, String bucket, String prefix) {
    void put(String key, byte[] content, String contentType) {
        try {
            client.putObject(PutObjectArgs.builder()
                    .bucket(bucket)
                    .object(key)
                    .data(content, content.length)
                    .contentType(contentType)
                    .build());
        } catch (MinioException | IllegalStateException e) {
            throw new ProblemException(problem(e));
        }
    }

    /** An object's content. Empty if it has been removed or archived, or if the key may not read. */
    Optional<byte[]> read(String key) {
        try (InputStream content = client.getObject(
                GetObjectArgs.builder().bucket(bucket).object(key).build())) {
            return Optional.of(content.readAllBytes());
        } catch (MinioException | IOException | IllegalStateException e) {
            if (e instanceof ErrorResponseException refusal
                    && Set.of("NoSuchKey", "InvalidObjectState", "AccessDenied")
                            .contains(refusal.errorResponse().code())) {
                return Optional.empty();
            }
            throw new ProblemException(problem(e));
        }
    }

    /** False only if the store says that the object is missing. A key that may write need not be allowed to read. */
    boolean mayContain(String key) {
        try {
            client.statObject(
                    StatObjectArgs.builder().bucket(bucket).object(key).build());
            return true;
        } catch (ErrorResponseException e) {
            return !Set.of("NoSuchKey", "NoSuchBucket")
                    .contains(e.errorResponse().code());
        } catch (MinioException | IllegalStateException e) {
            throw new ProblemException(problem(e));
        }
    }

    /** Writes and removes an empty object, because only a write proves the permission to write. */
    Finding check() {
        String key = prefix + ".sluice-connection-test";
        try {
            put(key, new byte[0], "text/plain");
        } catch (ProblemException e) {
            return Finding.fault(e.problem());
        }
        try {
            client.removeObject(
                    RemoveObjectArgs.builder().bucket(bucket).object(key).build());
            return Finding.good("Connected, and allowed to write to the bucket " + bucket + ".");
        } catch (MinioException | IllegalStateException e) {
            return Finding.note("Allowed to write to the bucket " + bucket
                    + ", but not to remove the empty test object " + key + ".");
        }
    }

    /** The store's error message may repeat the access key, so only its code is kept. */
    private Problem problem(Exception e) {
        if (!(e instanceof ErrorResponseException refusal)) {
            return unavailable(
                    connector + " could not be reached",
                    "Check that the store is running, and the connector's endpoint.");
        }
        String code = refusal.errorResponse().code();
        return switch (code) {
            case "InvalidAccessKeyId", "SignatureDoesNotMatch" ->
                unavailable(connector + " refused the access key or secret key", "Check both.");
            case "AccessDenied" ->
                refusal.response().request().url().queryParameterNames().contains("location")
                        ? unavailable(
                                connector + " does not tell Sluice the region of the bucket " + bucket,
                                "Set the connector's region, such as us-east-1. The key then needs only s3:PutObject.")
                        : unavailable(
                                connector + " does not give Sluice permission to write",
                                "Allow s3:PutObject on the bucket " + bucket + ".");
            case "NoSuchBucket" ->
                unavailable(connector + " has no bucket " + bucket, "Create it, or correct the connector.");
            default ->
                unavailable(
                        connector + " answered " + code, "Check the store, and the connector's endpoint and region.");
        };
    }
}
