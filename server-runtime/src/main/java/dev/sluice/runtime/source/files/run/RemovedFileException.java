package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;

/** A run would need a file that retention has given up. */
final class RemovedFileException extends ApiException {
    RemovedFileException(String key) {
        super(
                ErrorCode.CONFLICT,
                key + " was removed from the raw bucket, as files.retentionDays asks, and cannot be read again."
                        + " Its failures can still be replayed. Upload the file again to load all of it anew.");
    }
}
