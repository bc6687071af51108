package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.upload.Transfer;
import java.time.Duration;

/**
 * How far one transfer has come.
 *
 * @param speed in bytes a second; zero if not known
 * @param reason why it waits or failed; else empty
 */
record UploadProgress(UploadPhase phase, long sent, long speed, String reason) {
    enum UploadPhase {
        QUEUED,
        SENDING,
        /** The runtime cannot be reached. The transfer goes on by itself when it returns. */
        WAITING,
        FAILED,
        /** The whole file is in the bucket, and its run has not been seen yet. */
        ARRIVED
    }

    UploadProgress withPhase(UploadPhase next, String why) {
        return new UploadProgress(next, sent, 0, why);
    }

    String describe(Transfer transfer) {
        long size = transfer.size();
        String amount = Formats.bytes(sent) + " of " + Formats.bytes(size);
        return switch (phase) {
            case QUEUED ->
                transfer.awaits().isEmpty()
                        ? "Queued  ·  " + Formats.bytes(size)
                        : "Goes last, when its files have arrived";
            case SENDING ->
                speed == 0 || sent == size
                        ? amount
                        : amount + "  ·  " + Formats.bytes(speed) + "/s  ·  "
                                + Formats.duration(Duration.ofMillis((size - sent) * 1000 / speed)) + " left";
            case WAITING -> "Waiting for Sluice. It resumes by itself.";
            case FAILED -> reason;
            case ARRIVED -> "Uploaded  ·  waiting for its receipt";
        };
    }
}
