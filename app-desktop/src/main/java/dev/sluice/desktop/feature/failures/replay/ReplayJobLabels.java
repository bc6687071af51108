package dev.sluice.desktop.feature.failures.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The texts, icons and colours of replay jobs. */
final class ReplayJobLabels {
    private ReplayJobLabels() {}

    static Tone tone(Job job) {
        return switch (job.status()) {
            case SELECTING, RUNNING, PAUSING, CANCELLING -> Tone.INFO;
            case PAUSED, PARTIAL -> Tone.WARNING;
            case CANCELLED -> Tone.NEUTRAL;
            case SUCCEEDED -> Tone.SUCCESS;
        };
    }

    static Ikon icon(Job job) {
        if (job.status() == JobStatus.PAUSED) {
            return Feather.PAUSE_CIRCLE;
        }
        return job.status().isActive() ? Feather.REPEAT : tone(job).icon();
    }

    static Badge badge(Job job) {
        String status = job.status() == JobStatus.PARTIAL ? "Some failed" : Formats.title(job.status());
        return new Badge(tone(job), icon(job), status);
    }

    static Badge badge(RecordOutcome outcome) {
        return switch (outcome) {
            case PENDING -> new Badge(Tone.NEUTRAL, Feather.CLOCK, name(outcome));
            case DELIVERED -> new Badge(Tone.SUCCESS, name(outcome));
            case FILTERED -> new Badge(Tone.INFO, Feather.FILTER, name(outcome));
            case FAILED -> new Badge(Tone.DANGER, name(outcome));
            case SKIPPED -> new Badge(Tone.NEUTRAL, Feather.SKIP_FORWARD, name(outcome));
        };
    }

    static String name(RecordOutcome outcome) {
        return switch (outcome) {
            case PENDING -> "Not sent";
            case DELIVERED -> "Delivered";
            case FILTERED -> "Filtered out";
            case FAILED -> "Failed";
            case SKIPPED -> "Skipped";
        };
    }

    /** One sentence on where the job stands. */
    static String headline(Job job) {
        String share = Formats.count(job.done()) + " of " + Formats.count(job.selected(), "record");
        return switch (job.status()) {
            case SELECTING -> "Selecting the records: " + Formats.count(job.selected()) + " so far";
            case RUNNING -> "Replaying: " + share;
            case PAUSING -> "Pausing at " + share;
            case PAUSED -> (job.reason() == null ? "Replay paused at " : "The replay paused itself at ") + share;
            case CANCELLING -> "Cancelling at " + share;
            case CANCELLED -> "Replay cancelled at " + share;
            case SUCCEEDED, PARTIAL -> "Replay finished: " + outcomes(job);
        };
    }

    /** From 0 to 1; negative while the records are still being selected. */
    static double progress(Job job) {
        if (job.status() == JobStatus.SELECTING) {
            return -1;
        }
        return job.selected() == 0 ? 1 : (double) job.done() / job.selected();
    }

    static String change(Job job) {
        JsonNode repair = job.repair();
        if (repair != null && !repair.isEmpty()) {
            return StepSummary.of(repair);
        }
        return job.selected() == 1 ? "One record" : "Records as they arrived";
    }

    private static String outcomes(Job job) {
        String counts = Stream.of(
                        Map.entry("delivered", job.delivered()),
                        Map.entry("filtered out", job.filtered()),
                        Map.entry("failed again", job.failed()),
                        Map.entry("skipped", job.skipped()))
                .filter(outcome -> outcome.getValue() > 0)
                .map(outcome -> Formats.count(outcome.getValue()) + " " + outcome.getKey())
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "there was nothing to send" : counts;
    }
}
