package dev.sluice.benchmarks.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import io.minio.Http;
import io.minio.PutObjectArgs;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Sends files, by the upload API or straight into the bucket, each until it is stored. */
record FileLoad(Uploader uploader, ObjectStore store, SentRecords sent) {
    private static final Duration BETWEEN_FILES = Duration.ofMillis(1500);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(200);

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

            String path = FaultInjectionRun.FILES.code() + "." + n + ".pipeline.csv";

            String id = new UUID(random.nextLong(), n).toString();
            var file = Transfer.ofText(id, FaultInjectionRun.FILES, path, csv.toString());
            untilStored(
                    random.nextBoolean()
                            ? () -> uploader.send(file, _ -> {})
                            : () -> put(file.key(), csv.toString().getBytes(UTF_8)));
            sent.stored(file.key(), rows);
            Thread.sleep(BETWEEN_FILES);
        }
    }

    /** Conditional, as a second version would rightly get a receipt of its own. */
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
