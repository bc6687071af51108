package dev.sluice.domain.upload;

import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UploadApi.Upload;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.raw.RawKeys;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Plans and carries out uploads. Thread-safe. Every call blocks; interrupt its thread to stop it, and it throws a
 * {@link CancellationException}. A refusal, or a local file that cannot be read, is an {@link ApiException}.
 *
 * @param outageTimeout how long to retry while the runtime or its store is unavailable
 */
public record Uploader(AdminApi api, Duration outageTimeout) {
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** Reports on one transfer. It may be called on other threads than the sender. */
    public interface Progress {
        /** How many bytes of the transfer have been sent. The number falls when a part must be sent again. */
        void sent(long bytes);

        /** The runtime or its store does not answer, and will be tried again. The next {@link #sent} ends the wait. */
        default void waiting(String reason) {}
    }

    /** Opens folders and names every file. Throws {@link IllegalArgumentException} if a chosen path cannot be read. */
    public UploadPlan plan(List<Path> chosen, UploadPlan.Choices choices) {
        var selection = new LocalFileSelection(chosen);
        return new UploadPlanner(choices, api.call(UploadApi.BUCKET).name(), Instant.now()).plan(selection);
    }

    /** The runs that loaded a file of this name or content. It reads the file only if one of its size was loaded. */
    public UploadApi.Earlier findEarlierRuns(Transfer transfer) {
        String name = RawKeys.fileName(transfer.path());
        UploadApi.Earlier found =
                api.call(UploadApi.EARLIER, new UploadApi.Candidate(transfer.pipeline(), name, transfer.size(), null));
        Optional<Path> file = transfer.localFile();
        return found.sameSize() && file.isPresent()
                ? api.call(
                        UploadApi.EARLIER,
                        new UploadApi.Candidate(transfer.pipeline(), name, transfer.size(), sha256(file.get())))
                : found;
    }

    /**
     * Sends the parts that have not arrived, and completes the upload. It is idempotent: repeated calls make one
     * object. After an interrupt the parts stay for the next call, unless {@link #abort} follows.
     */
    public Upload send(Transfer transfer, Progress progress) {
        var retries = new RetryLoop();
        return retries.run(progress, () -> {
            Upload upload = api.call(
                    UploadApi.START,
                    new UploadApi.NewUpload(
                            transfer.id(),
                            transfer.pipeline().project(),
                            transfer.path(),
                            transfer.size(),
                            transfer.publisherToken(),
                            Json.tree(transfer.options()),
                            transfer.answers() == null ? null : Json.tree(transfer.answers()),
                            RawKeys.fileName(transfer.name()),
                            transfer.replaces()));
            long sent = upload.size()
                    - upload.missingParts().stream()
                            .mapToLong(number -> length(upload, number))
                            .sum();
            progress.sent(sent);
            for (int number : upload.missingParts()) {
                byte[] part = read(transfer, (long) (number - 1) * upload.partSize(), length(upload, number));
                api.upload(
                        UploadApi.PART,
                        new UploadApi.Part(upload.id(), number),
                        reportingProgress(part, sent, progress),
                        part.length);
                sent += part.length;
                retries.resetTimeout();
            }
            return api.call(UploadApi.COMPLETE, new UploadApi.OfUpload(upload.id()));
        });
    }

    /** Deletes the parts of an unfinished transfer. It is a conflict if the transfer has been completed. */
    public void abort(Transfer transfer) {
        api.call(UploadApi.ABORT, new UploadApi.OfUpload(transfer.id()));
    }

    /**
     * Waits for the run of a completed transfer that {@linkplain Transfer#startsRun starts one}, and returns its id.
     */
    public String awaitRun(Transfer transfer) {
        while (true) {
            String runId = withRetries(() -> api.call(UploadApi.GET, new UploadApi.OfUpload(transfer.id())))
                    .runId();
            if (runId != null) {
                return runId;
            }
            pause();
        }
    }

    /** Makes an idempotent call, and retries it while the runtime is unavailable. */
    public <T> T withRetries(Supplier<T> call) {
        return new RetryLoop().run(_ -> {}, call);
    }

    private static int length(Upload upload, int number) {
        return (int) Math.min(upload.partSize(), upload.size() - (long) (number - 1) * upload.partSize());
    }

    private byte[] read(Transfer transfer, long offset, int length) {
        Optional<Path> local = transfer.localFile();
        if (local.isEmpty()) {
            return Objects.requireNonNull(transfer.content().text()).getBytes(StandardCharsets.UTF_8);
        }
        Path path = local.get();
        byte[] part = new byte[length];
        try (var file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(offset);
            file.readFully(part);
            // Checked after reading, so that an object never mixes two versions of a file.
            if (file.length() != transfer.size()
                    || Files.getLastModifiedTime(path).toMillis()
                            != transfer.content().modifiedMillis()) {
                throw changed(transfer);
            }
            return part;
        } catch (EOFException e) {
            throw changed(transfer);
        } catch (IOException e) {
            throw unreadable(path);
        }
    }

    private ApiException changed(Transfer transfer) {
        abort(transfer);
        return ApiException.conflict(transfer.name()
                + " changed after it was chosen, so it was not uploaded. Choose it again when it is complete.");
    }

    private static ApiException unreadable(Path path) {
        return ApiException.invalid(path + " cannot be read. Check that it is still there, and its permissions.");
    }

    private static InputStream reportingProgress(byte[] part, long before, Progress progress) {
        return new ByteArrayInputStream(part) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                int read = super.read(into, offset, length);
                progress.sent(before + pos);
                return read;
            }
        };
    }

    private static String sha256(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw Thread.currentThread().isInterrupted() ? cancelled() : unreadable(file);
        }
    }

    private static void pause() {
        try {
            Thread.sleep(PAUSE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cancelled();
        }
    }

    private static CancellationException cancelled() {
        return new CancellationException("The upload was cancelled.");
    }

    /** Retries a call until the runtime has been unavailable for the whole timeout. */
    private final class RetryLoop {
        private @Nullable Instant outageStart;

        <T> T run(Progress progress, Supplier<T> attempt) {
            while (true) {
                try {
                    return attempt.get();
                } catch (ApiException e) {
                    outageStart = Objects.requireNonNullElseGet(outageStart, Instant::now);
                    if (e.code() != ErrorCode.SERVICE_ERROR
                            || Duration.between(outageStart, Instant.now()).compareTo(outageTimeout) >= 0) {
                        throw e;
                    }
                    progress.waiting(String.valueOf(e.getMessage()));
                    pause();
                }
            }
        }

        void resetTimeout() {
            outageStart = null;
        }
    }
}
