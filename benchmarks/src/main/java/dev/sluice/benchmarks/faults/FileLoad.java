package dev.sluice.benchmarks.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.benchmarks.faults.SentRecords.TakenBack;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import io.minio.Http;
import io.minio.PutObjectArgs;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Sends files, by the upload API or straight into the bucket, each until it is stored. Most are then undone, repeated or
 * replaced, while later ones load. Its methods throw if the runtime gives an error that an outage cannot explain.
 */
record FileLoad(AdminApi api, ObjectStore store, SentRecords sent) {
    private static final Duration BETWEEN_FILES = Duration.ofSeconds(2);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(200);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final int LONGEST_DELAY_MILLIS = 4000;

    /** What is done to a file after it has loaded. The files take turns. */
    private enum FollowUp {
        UNDO,
        REPLACE,
        REPEAT,
        UNDO_AND_REPEAT,
        NONE
    }

    /** {@code background} runs each follow-up on a thread of its own. */
    void send(Random random, BooleanSupplier goOn, Consumer<Callable<?>> background) throws InterruptedException {
        for (int n = 0; goOn.getAsBoolean(); n++) {
            SentFile file = SentFile.generate(n, "file" + n, random);
            boolean uploads = random.nextBoolean();
            untilAnswered(() -> {
                if (uploads) {
                    upload(file.transfer());
                } else {
                    put(
                            file.key(),
                            Objects.requireNonNull(file.transfer().content().text())
                                    .getBytes(UTF_8));
                }
                return file;
            });
            sent.stored(file);
            var own = new Random(random.nextLong());
            background.accept(() -> {
                followUp(file, own);
                return file;
            });
            Thread.sleep(BETWEEN_FILES);
        }
    }

    private void followUp(SentFile file, Random random) throws InterruptedException {
        FollowUp action = FollowUp.values()[file.number() % FollowUp.values().length];
        // Some wait for later files to write over their slots.
        Thread.sleep(random.nextInt(LONGEST_DELAY_MILLIS));
        RunApi.Receipt loaded = awaitEnd(file);
        switch (action) {
            case UNDO -> {
                undo(file, loaded);
                sent.takenBack().put(file.key(), TakenBack.UNDONE);
            }
            case REPLACE -> {
                SentFile corrected = SentFile.generate(file.number(), "corrected" + file.number(), random);
                untilAnswered(() -> upload(corrected.transfer().replacing(loaded.runId())));
                sent.stored(corrected);
                sent.takenBack().put(file.key(), TakenBack.REPLACED);
            }
            case REPEAT -> repeat(file, loaded);
            case UNDO_AND_REPEAT -> repeat(file, undo(file, loaded));
            case NONE -> {}
        }
    }

    private RunApi.Receipt undo(SentFile file, RunApi.Receipt loaded) throws InterruptedException {
        untilAnswered(() -> api.call(UndoApi.START, new RunApi.OfRun(loaded.runId())));
        return awaitEnd(file);
    }

    /** A request with no answer may have been taken, and the next is then refused while that repeat is at work. */
    private void repeat(SentFile file, RunApi.Receipt ended) throws InterruptedException {
        try {
            untilAnswered(() -> {
                sent.askedToRepeat(file);
                return api.call(RunApi.AGAIN, new RunApi.Restart(ended.runId(), null));
            });
        } catch (ApiException e) {
            RunApi.Receipt now = untilAnswered(() -> api.call(RunApi.GET, new RunApi.OfRun(ended.runId())));
            if (e.code() != ErrorCode.CONFLICT || Objects.equals(now.endedAt(), ended.endedAt())) {
                throw e;
            }
        }
    }

    private RunApi.Receipt awaitEnd(SentFile file) throws InterruptedException {
        var query = new RunApi.Query(FaultInjectionRun.FILES, null, null, null, file.key(), null, 1);
        while (true) {
            List<RunApi.Receipt> runs =
                    untilAnswered(() -> api.call(RunApi.LIST, query)).runs();
            if (!runs.isEmpty() && runs.getFirst().status().hasEnded()) {
                return runs.getFirst();
            }
            Thread.sleep(POLL);
        }
    }

    private UploadApi.Upload upload(Transfer transfer) {
        return new Uploader(api, Duration.ZERO).send(transfer, _ -> {});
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

    private static <T> T untilAnswered(Supplier<T> attempt) throws InterruptedException {
        while (true) {
            try {
                return attempt.get();
            } catch (ApiException e) {
                if (e.code() != ErrorCode.SERVICE_ERROR) {
                    throw e;
                }
            }
            Thread.sleep(BETWEEN_TRIES);
        }
    }
}
