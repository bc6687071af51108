package dev.sluice.domain.failure;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a failure stands. It lives in the index, since logs never change. */
public enum FailureStatus {
    OPEN,
    /** A replay has claimed the record and is sending it now. */
    REPLAYING,
    RESOLVED,
    ARCHIVED;

    @JsonValue
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
