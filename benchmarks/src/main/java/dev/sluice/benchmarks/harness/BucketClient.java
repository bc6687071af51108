package dev.sluice.benchmarks.harness;

import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.MinioClient;
import io.minio.PutObjectArgs;
import io.minio.Result;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A bucket, used with plain S3 requests, many at a time. */
public record BucketClient(MinioClient client, String name) {
    private static final int PARALLEL = 32;

    @FunctionalInterface
    private interface Request {
        Object send(String key) throws Exception;
    }

    public void put(Map<String, byte[]> objects) throws InterruptedException, ExecutionException {
        forEach(objects.keySet(), key -> {
            byte[] content = objects.getOrDefault(key, new byte[0]);
            return client.putObject(PutObjectArgs.builder()
                    .bucket(name)
                    .object(key)
                    .data(content, content.length)
                    .build());
        });
    }

    public Map<String, byte[]> get(List<String> keys) throws InterruptedException, ExecutionException {
        Map<String, byte[]> objects = new ConcurrentHashMap<>();
        forEach(keys, key -> {
            try (InputStream content = client.getObject(
                    GetObjectArgs.builder().bucket(name).object(key).build())) {
                objects.put(key, content.readAllBytes());
                return key;
            }
        });
        return objects;
    }

    public List<String> keys(String prefix) throws MinioException {
        List<String> keys = new ArrayList<>();
        for (Result<Item> listed : client.listObjects(ListObjectsArgs.builder()
                .bucket(name)
                .prefix(prefix)
                .recursive(true)
                .build())) {
            keys.add(listed.get().objectName());
        }
        return keys;
    }

    private static void forEach(Collection<String> keys, Request request)
            throws InterruptedException, ExecutionException {
        try (ExecutorService threads = Executors.newFixedThreadPool(PARALLEL)) {
            for (Future<Object> answer : threads.invokeAll(keys.stream()
                    .<Callable<Object>>map(key -> () -> request.send(key))
                    .toList())) {
                answer.get();
            }
        }
    }
}
