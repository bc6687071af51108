package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;

/** The progress of a plan's transfers: a bar while a person watches, and a line for each that has arrived. */
final class UploadProgressBar {
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final double MEGABYTE = 1_000_000;

    private final Terminal terminal;
    private final long total;
    private final int files;
    private final long began = System.nanoTime();
    private long bytesDone;
    private int filesBegun;

    UploadProgressBar(Terminal terminal, UploadPlan plan) {
        this.terminal = terminal;
        this.total = plan.bytes();
        this.files = plan.transfers().size();
    }

    UploadApi.Upload follow(Transfer transfer, Function<Uploader.Progress, UploadApi.Upload> sending) {
        filesBegun++;
        UploadApi.Upload upload;
        try (var line = new ProgressLine(terminal)) {
            upload = sending.apply(new TransferProgress(line));
        } finally {
            bytesDone += transfer.size();
        }
        terminal.say("Uploaded " + transfer.name() + " as " + upload.key());
        return upload;
    }

    private final class TransferProgress implements Uploader.Progress {
        private final ProgressLine line;
        private long drawnAt = System.nanoTime() - REDRAW_NANOS;
        private boolean waiting;

        TransferProgress(ProgressLine line) {
            this.line = line;
        }

        @Override
        public synchronized void sent(long bytes) {
            waiting = false;
            long now = System.nanoTime();
            if (now - drawnAt >= REDRAW_NANOS) {
                drawnAt = now;
                long done = bytesDone + bytes;
                double seconds = Math.max(1, now - began) / 1e9;
                line.show(String.format(
                        Locale.ROOT,
                        "%s  %,.1f of %,.1f MB  %,.1f MB/s  file %,d of %,d",
                        ProgressLine.bar(done, total),
                        done / MEGABYTE,
                        total / MEGABYTE,
                        done / MEGABYTE / seconds,
                        filesBegun,
                        files));
            }
        }

        @Override
        public synchronized void waiting(String reason) {
            if (!waiting) {
                waiting = true;
                line.show("");
                terminal.say("The upload waits, and will go on by itself. " + reason);
            }
        }
    }
}
