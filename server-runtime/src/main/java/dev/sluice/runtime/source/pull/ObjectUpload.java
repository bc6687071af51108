package dev.sluice.runtime.source.pull;

import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import io.minio.AbortMultipartUploadArgs;
import io.minio.CompleteMultipartUploadArgs;
import io.minio.CreateMultipartUploadArgs;
import io.minio.MinioAsyncClient;
import io.minio.ObjectWriteResponse;
import io.minio.PutObjectArgs;
import io.minio.UploadPartArgs;
import io.minio.messages.Part;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes one object of unknown length, holding a part of it at a time. Only {@link #finish} makes it exist. */
final class ObjectUpload extends OutputStream {
    private static final int PART_BYTES = 8 << 20;

    /** An object has at most 10,000 parts, so they grow with each thousand. That allows 440 GB. */
    private static final int PARTS_OF_ONE_SIZE = 1000;

    private final MinioAsyncClient client;
    private final String bucket;
    private final String key;
    private final Runnable beforeWrite;
    private final LongConsumer beforeSending;
    private final List<Part> parts = new ArrayList<>();
    private byte[] buffer = new byte[8192];
    private int buffered;
    private long size;
    private @Nullable String uploadId;

    /** {@code beforeSending} gets the size of each part. It and {@code beforeWrite} may throw, to break the upload off. */
    ObjectUpload(MinioAsyncClient client, String bucket, String key, Runnable beforeWrite, LongConsumer beforeSending) {
        this.client = client;
        this.bucket = bucket;
        this.key = key;
        this.beforeWrite = beforeWrite;
        this.beforeSending = beforeSending;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        beforeWrite.run();
        for (int done = 0; done < length; ) {
            if (buffered == buffer.length) {
                makeRoom();
            }
            int taken = Math.min(length - done, buffer.length - buffered);
            System.arraycopy(bytes, offset + done, buffer, buffered, taken);
            buffered += taken;
            done += taken;
        }
        size += length;
    }

    ObjectVersion finish() {
        ObjectWriteResponse written;
        if (uploadId == null) {
            beforeSending.accept(buffered);
            written = ObjectStoreException.await(() -> client.putObject(PutObjectArgs.builder()
                    .bucket(bucket)
                    .object(key)
                    .data(buffer, buffered)
                    .build()));
        } else {
            sendPart();
            written = ObjectStoreException.await(
                    () -> client.completeMultipartUpload(CompleteMultipartUploadArgs.builder()
                            .bucket(bucket)
                            .object(key)
                            .uploadId(uploadId)
                            .parts(parts.toArray(Part[]::new))
                            .build()));
            uploadId = null;
        }
        return new ObjectVersion(key, written.versionId(), written.etag().replace("\"", ""), size, Instant.now());
    }

    /** Has the parts of an unfinished object deleted, without waiting. The store expires them if that fails. */
    void abortIfUnfinished() {
        if (uploadId != null) {
            var _ = client.abortMultipartUpload(AbortMultipartUploadArgs.builder()
                    .bucket(bucket)
                    .object(key)
                    .uploadId(uploadId)
                    .build());
        }
    }

    private void makeRoom() {
        int partBytes = PART_BYTES * (1 + parts.size() / PARTS_OF_ONE_SIZE);
        if (buffer.length < partBytes) {
            buffer = Arrays.copyOf(buffer, Math.min(partBytes, buffer.length * 4));
        } else {
            sendPart();
        }
    }

    private void sendPart() {
        beforeSending.accept(buffered);
        if (uploadId == null) {
            uploadId = ObjectStoreException.await(() -> client.createMultipartUpload(CreateMultipartUploadArgs.builder()
                            .bucket(bucket)
                            .object(key)
                            .build()))
                    .result()
                    .uploadId();
        }
        parts.add(ObjectStoreException.await(() -> client.uploadPart(UploadPartArgs.builder()
                        .bucket(bucket)
                        .object(key)
                        .uploadId(uploadId)
                        .partNumber(parts.size() + 1)
                        .data(buffer, buffered)
                        .build()))
                .part());
        buffered = 0;
    }
}
