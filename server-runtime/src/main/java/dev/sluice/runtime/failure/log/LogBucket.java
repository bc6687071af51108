package dev.sluice.runtime.failure.log;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.platform.store.ObjectStore;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.MinioClient;
import io.minio.ObjectWriteResponse;
import io.minio.PutObjectArgs;
import io.minio.RemoveObjectArgs;
import io.minio.Result;
import io.minio.StatObjectArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The failure bucket. Every call throws an {@code ApiException} if the store does not answer. */
public final class LogBucket {
    private static final Logger LOG = LoggerFactory.getLogger(LogBucket.class);
    private static final int PARALLEL = 16;
    private static final int LARGEST_LOG = 64 * 1024 * 1024;

    private final MinioClient client;
    private final String bucket;
    private volatile @Nullable Boolean unpacksArchives;

    public record Listed(String key, Instant stored) {}

    @FunctionalInterface
    private interface Call<T> {
        T run() throws MinioException, IOException;
    }

    public LogBucket(ObjectStore store) {
        this.client = store.client();
        this.bucket = store.failureBucket();
    }

    /** Maps a few items concurrently and keeps their order. Only those few results are in memory at a time. */
    public static <T, R> Stream<R> inParallel(Collection<T> items, Function<T, R> call) {
        return items.stream().gather(Gatherers.mapConcurrent(PARALLEL, call));
    }

    public String name() {
        return bucket;
    }

    public void put(List<LocatedLog> logs) {
        if (logs.isEmpty()) {
            return;
        }
        // The client ignores interrupts, and an archive of logs can take seconds, for which a cancelled run must not
        // wait.
        var puts = new FutureTask<>(() -> putAll(logs), true);
        Thread.startVirtualThread(puts);
        try {
            puts.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            puts.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("The writing of failure logs was interrupted.");
        }
    }

    private void putAll(List<LocatedLog> logs) {
        List<LogArchive.Item> all = logs.stream().map(LogArchive.Item::new).toList();
        // The first log is put alone, because the answer shows whether the store is a MinIO.
        int first = unpacksArchives == null ? Math.min(1, all.size()) : 0;
        all.subList(0, first).forEach(this::put);
        List<LogArchive.Item> singly = new ArrayList<>();
        for (LogArchive archive : LogArchive.partition(all.subList(first, all.size()))) {
            if (!Boolean.TRUE.equals(unpacksArchives) || !archive.isWorthPacking() || !put(archive)) {
                singly.addAll(archive.items());
            }
        }
        inParallel(singly, this::put).forEach(key -> LOG.debug("Wrote {}", key));
    }

    public void delete(Collection<String> keys) {
        inParallel(keys, this::delete).forEach(key -> LOG.debug("Deleted {}", key));
    }

    public StoredLog read(LogRef log) {
        return read(new Listed(log.key(), log.at()));
    }

    public StoredLog read(Listed object) {
        String key = object.key();
        Optional<byte[]> bytes = ifPresent(() -> {
            try (InputStream body = client.getObject(
                    GetObjectArgs.builder().bucket(bucket).object(key).build())) {
                return body.readNBytes(LARGEST_LOG + 1);
            }
        });
        if (bytes.isEmpty()) {
            return new StoredLog.Unusable(key, "is not in the bucket");
        }
        return bytes.get().length > LARGEST_LOG
                ? new StoredLog.Unusable(key, "is larger than 64 MiB")
                : LogParser.read(key, bytes.get(), object.stored());
    }

    public boolean has(String key) {
        return ifPresent(() -> client.statObject(
                        StatObjectArgs.builder().bucket(bucket).object(key).build()))
                .isPresent();
    }

    /** The next objects in the order of their keys. */
    public List<Listed> list(String after, int limit) {
        ListObjectsArgs.Builder request =
                ListObjectsArgs.builder().bucket(bucket).recursive(true).maxKeys(limit);
        return call(() -> {
            List<Listed> listed = new ArrayList<>();
            for (Result<Item> result :
                    client.listObjects((after.isEmpty() ? request : request.startAfter(after)).build())) {
                Item item = result.get();
                if (!item.objectName().endsWith("/")) {
                    listed.add(new Listed(item.objectName(), item.lastModified().toInstant()));
                }
                if (listed.size() == limit) {
                    break;
                }
            }
            return listed;
        });
    }

    private String put(LogArchive.Item log) {
        ObjectWriteResponse answer = call(() -> client.putObject(PutObjectArgs.builder()
                .bucket(bucket)
                .object(log.key())
                .data(log.json().array(), log.json().limit())
                .contentType(LogArchive.JSON)
                .build()));
        if (unpacksArchives == null) {
            unpacksArchives = answer.headers().values("Server").stream().anyMatch(name -> name.startsWith("MinIO"));
        }
        return log.key();
    }

    /** Returns false if the store did not unpack the archive, so that its logs must be put one by one. */
    private boolean put(LogArchive archive) {
        String key = archive.key();
        byte[] tar = call(archive::tar);
        boolean taken = call(() -> {
            try {
                client.putObject(PutObjectArgs.builder()
                        .bucket(bucket)
                        .object(key)
                        .data(tar, tar.length)
                        .headers(LogArchive.UNPACK)
                        .build());
                return true;
            } catch (ErrorResponseException e) {
                LOG.debug(
                        "The object store refused an archive of logs: {}",
                        e.errorResponse().code());
                return false;
            }
        });
        // A store that ignores the header answers just the same, and keeps the archive as an object.
        if (taken && has(key)) {
            unpacksArchives = false;
            delete(key);
            return false;
        }
        return taken;
    }

    private String delete(String key) {
        return call(() -> {
            client.removeObject(
                    RemoveObjectArgs.builder().bucket(bucket).object(key).build());
            return key;
        });
    }

    private <T> Optional<T> ifPresent(Call<T> call) {
        return call(() -> {
            try {
                return Optional.of(call.run());
            } catch (ErrorResponseException e) {
                if ("NoSuchKey".equals(e.errorResponse().code())) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (MinioException | IOException | IllegalStateException e) {
            String cause = e instanceof ErrorResponseException refusal
                    ? "refuses the bucket " + bucket + " ("
                            + refusal.errorResponse().code() + ")"
                    : "does not answer";
            var unavailable = new ApiException(
                    ErrorCode.SERVICE_ERROR, "The object store " + cause + ". Check it with: sluice status");
            unavailable.initCause(e);
            throw unavailable;
        }
    }
}
