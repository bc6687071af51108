package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.work.RecordCounts;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * When a run is held.
 *
 * @param outageTimeout how long a run waits for a target that is down
 */
record HoldRules(int holdAfterFirst, int maxFailures, Duration outageTimeout) {
    static HoldRules of(Settings settings) {
        return new HoldRules(
                settings.files().holdAfterFirst(),
                settings.files().maxFailures(),
                Duration.ofSeconds(settings.delivery().outageSeconds()));
    }

    Optional<RunOutcome> tooManyFailures(RecordCounts counts) {
        if (counts.failed() == counts.read() && counts.read() >= holdAfterFirst) {
            return held(
                    "The first %,d records all failed, so this may be the wrong file or pipeline. Look at the failures. Then correct the pipeline and resume the run, or cancel it.",
                    counts.read());
        }
        return counts.failed() > maxFailures
                ? held(
                        "More than %,d records failed. Look at the failures. Then resume the run to load the rest, or cancel it.",
                        maxFailures)
                : Optional.empty();
    }

    private static Optional<RunOutcome> held(String format, long number) {
        return Optional.of(RunOutcome.held(Hold.FAILURES, String.format(Locale.ROOT, format, number)));
    }
}
