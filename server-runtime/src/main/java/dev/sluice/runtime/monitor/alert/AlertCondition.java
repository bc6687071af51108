package dev.sluice.runtime.monitor.alert;

import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A problem that holds right now, and so should have an alert.
 *
 * @param key the same for as long as it lasts, which is what makes one alert of it
 * @param since when it began, as far as is known
 * @param recurs whether the same key raises a new alert after the last one has ended
 */
record AlertCondition(
        String key,
        Kind kind,
        @Nullable LivePipeline pipeline,
        Instant since,
        boolean recurs,
        Description description) {

    /** What the alert says, and the cause or the run that it leads to. */
    record Description(
            String title,
            String detail,
            @Nullable String cause,
            @Nullable String runId) {
        static Description of(String title, String detail) {
            return new Description(title, detail, null, null);
        }
    }
}
