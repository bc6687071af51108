package dev.sluice.benchmarks.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import io.minio.Http;
import io.minio.PutObjectArgs;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Sends files, by the upload API or straight into the bucket, each until it is stored. */
final class FileLoad {
    private static final Duration BETWEEN_FILES = Duration.ofMillis(1500);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(200);

    private final AdminApi api;
    private final ObjectStore store;
    private final SentRecords sent;

    FileLoad(AdminApi api, ObjectStore store, SentRecords sent) {
        this.api = api;
        this.store = store;
        this.sent = sent;
    }

    /** Throws if the runtime gives an error that an outage cannot explain. */
    void send(Random random, BooleanSupplier goOn) throws InterruptedException {
        for (int n = 0; goOn.getAsBoolean(); n++) {
            Map<String, ExpectedOutcome> rows = new LinkedHashMap<>();
            for (int left = random.nextInt(2000, 9000); left > 0; left--) {
                rows.put("file" + n + "-" + left, ExpectedOutcome.pick(random, 400));
            }
            var csv = new StringBuilder("uid,close\n");
            rows.forEach((uid, outcome) ->
                    csv.append(uid).append(',').append(outcome.close()).append('\n'));
            byte[] content = csv.toString().getBytes(UTF_8);
            String path = FaultInjectionRun.FILES.code() + "." + n + ".pipeline.csv";
            String key = RawKeys.folderOf(FaultInjectionRun.FILES.project()) + path;
            String id = new UUID(random.nextLong(), n).toString();
            untilStored(random.nextBoolean() ? () -> upload(id, path, content) : () -> put(key, content));
            sent.stored(key, rows);
            Thread.sleep(BETWEEN_FILES);
        }
    }

    private void upload(String id, String path, byte[] content) {
        var upload = new UploadApi.NewUpload(id, FaultInjectionRun.FILES.project(), path, content.length, null, null);
        if (!api.call(UploadApi.START, upload).missingParts().isEmpty()) {
            api.upload(UploadApi.PART, new UploadApi.Part(id, 1), new ByteArrayInputStream(content), content.length);
        }
        api.call(UploadApi.COMPLETE, new UploadApi.OfUpload(id));
    }

    /** Conditional, as a second version would rightly be loaded a second time. */
    private void put(String key, byte[] content) {
        try {
            ObjectStoreException.await(() -> store.asyncClient()
                    .putObject(PutObjectArgs.builder()
                            .bucket(store.rawBucket())
                            .object(key)
                            .headers(new Http.Headers("If-None-Match", "*"))
                            .data(content, content.length)
                            .build()));
        } catch (ObjectStoreException e) {
            if (!e.is("PreconditionFailed")) {
                throw e;
            }
        }
    }

    private static void untilStored(Runnable attempt) throws InterruptedException {
        while (true) {
            try {
                attempt.run();
                return;
            } catch (ApiException e) {
                if (e.code() != ErrorCode.SERVICE_ERROR) {
                    throw e;
                }
            }
            Thread.sleep(BETWEEN_TRIES);
        }
    }
}
