package dev.sluice.domain.engine;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where on its way a record failed. */
public enum Stage {
    READ,
    REPAIR,
    PREPARE,
    SCHEMA,
    BRANCH,
    TRANSFORM,
    DELIVER;

    /** As failure logs and their activity names have it. */
    @JsonValue
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
