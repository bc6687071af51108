package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.target.spi.TargetProblems;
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
    private static final Set<String> MISSING = Set.of("NoSuchKey", "NoSuchBucket");

    /** Returns the object's ETag. */
    String put(String key, byte[] content, String contentType) {
        try {
            return client.putObject(PutObjectArgs.builder()
                            .bucket(bucket)
                            .object(key)
                            .data(content, content.length)
                            .contentType(contentType)
                            .build())
                    .etag();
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
            return !MISSING.contains(e.errorResponse().code());
        } catch (MinioException | IllegalStateException e) {
            throw new ProblemException(problem(e));
        }
    }

    /** Empty if the object is missing. It is for an undo, and refuses a key that may not read. */
    Optional<String> etag(String key) {
        try {
            return Optional.of(client.statObject(
                            StatObjectArgs.builder().bucket(bucket).object(key).build())
                    .etag());
        } catch (MinioException | IllegalStateException e) {
            if (e instanceof ErrorResponseException refusal
                    && MISSING.contains(refusal.errorResponse().code())) {
                return Optional.empty();
            }
            throw new ProblemException(undoProblem(e));
        }
    }

    void remove(String key) {
        try {
            client.removeObject(
                    RemoveObjectArgs.builder().bucket(bucket).object(key).build());
        } catch (MinioException | IllegalStateException e) {
            throw new ProblemException(undoProblem(e));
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
            remove(key);
            return Finding.good("Connected, and allowed to write to the bucket " + bucket + ".");
        } catch (ProblemException e) {
            return Finding.note("Allowed to write to the bucket " + bucket
                    + ", but not to remove the empty test object " + key + ".");
        }
    }

    private Problem undoProblem(Exception e) {
        return e instanceof ErrorResponseException refusal
                        && refusal.errorResponse().code().equals("AccessDenied")
                ? TargetProblems.refused(
                        connector + " does not give Sluice permission to take its objects back",
                        "Allow s3:GetObject, s3:DeleteObject and s3:ListBucket on the bucket " + bucket
                                + ", and try again.")
                : problem(e);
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
