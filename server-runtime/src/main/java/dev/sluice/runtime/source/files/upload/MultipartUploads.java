package dev.sluice.runtime.source.files.upload;

import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import dev.sluice.runtime.source.files.upload.UploadStore.Stored;
import io.minio.AbortMultipartUploadArgs;
import io.minio.CompleteMultipartUploadArgs;
import io.minio.CreateMultipartUploadArgs;
import io.minio.Http;
import io.minio.ListPartsArgs;
import io.minio.MinioAsyncClient;
import io.minio.ObjectWriteResponse;
import io.minio.UploadPartArgs;
import io.minio.messages.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The object store's multipart uploads. The store forgets one when it is completed, aborted or left for long. */
final class MultipartUploads {
    private final MinioAsyncClient client;
    private final PartListClient lists;
    private final String bucket;

    MultipartUploads(MinioAsyncClient client, String bucket) {
        this.client = client;
        this.lists = new PartListClient(client);
        this.bucket = bucket;
    }

    String begin(String key, String uploadId) {
        return ObjectStoreException.await(() -> client.createMultipartUpload(CreateMultipartUploadArgs.builder()
                        .bucket(bucket)
                        .object(key)
                        .headers(new Http.Headers(
                                "x-amz-meta-" + UploadStore.ATTRIBUTE,
                                uploadId,
                                "Content-Type",
                                "application/octet-stream"))
                        .build()))
                .result()
                .uploadId();
    }

    /** The parts that have arrived, in their order; empty if the store no longer knows the upload. */
    Optional<List<Part>> parts(Stored upload) {
        List<Part> parts = new ArrayList<>();
        ListPartsArgs asked = ListPartsArgs.builder()
                .bucket(bucket)
                .object(upload.key())
                .uploadId(upload.multipartId())
                .build();
        while (true) {
            Optional<PartListClient.Page> page = ifKnown(
                    () -> lists.after(parts.isEmpty() ? 0 : parts.getLast().partNumber(), asked));
            if (page.isEmpty()) {
                return Optional.empty();
            }
            parts.addAll(page.get().parts);
            if (!page.get().truncated) {
                return Optional.of(parts);
            }
        }
    }

    /** False if the store no longer knows the upload. */
    boolean put(Stored upload, int number, byte[] content) {
        return ifKnown(() -> client.uploadPart(UploadPartArgs.builder()
                        .bucket(bucket)
                        .object(upload.key())
                        .uploadId(upload.multipartId())
                        .partNumber(number)
                        .data(content, content.length)
                        .build()))
                .isPresent();
    }

    /** Empty if the store no longer knows the upload. */
    Optional<ObjectWriteResponse> complete(Stored upload, List<Part> parts) {
        return ifKnown(() -> client.completeMultipartUpload(CompleteMultipartUploadArgs.builder()
                .bucket(bucket)
                .object(upload.key())
                .uploadId(upload.multipartId())
                .parts(parts.stream()
                        .map(part -> new Part(part.partNumber(), part.etag()))
                        .toArray(Part[]::new))
                .build()));
    }

    void abort(Stored upload) {
        ifKnown(() -> client.abortMultipartUpload(AbortMultipartUploadArgs.builder()
                .bucket(bucket)
                .object(upload.key())
                .uploadId(upload.multipartId())
                .build()));
    }

    private static <T> Optional<T> ifKnown(ObjectStoreException.Request<T> request) {
        try {
            return Optional.of(ObjectStoreException.await(request));
        } catch (ObjectStoreException e) {
            if (e.is("NoSuchUpload")) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
