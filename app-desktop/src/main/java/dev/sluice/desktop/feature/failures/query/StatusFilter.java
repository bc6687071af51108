package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.failure.FailureStatus;
import java.util.Arrays;

/** The choices of the status filter. */
public enum StatusFilter {
    /** Includes failures that are being replayed, so that rows do not vanish and return during a replay. */
    OPEN,
    REPLAYING,
    RESOLVED,
    ARCHIVED,
    ANY;

    public String label() {
        return this == ANY ? "Any status" : Formats.title(this);
    }

    public boolean includes(FailureStatus status) {
        return switch (this) {
            case OPEN -> status == FailureStatus.OPEN || status == FailureStatus.REPLAYING;
            case REPLAYING -> status == FailureStatus.REPLAYING;
            case RESOLVED -> status == FailureStatus.RESOLVED;
            case ARCHIVED -> status == FailureStatus.ARCHIVED;
            case ANY -> true;
        };
    }

    public long countIn(Counts counts) {
        return Arrays.stream(statuses()).mapToLong(counts::of).sum();
    }

    FailureStatus[] statuses() {
        return Arrays.stream(FailureStatus.values()).filter(this::includes).toArray(FailureStatus[]::new);
    }
}
