package dev.sluice.runtime.monitor.alert;

import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.domain.model.pipeline.AlertSettings;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.query.FailureSummaries.OpenCause;
import dev.sluice.runtime.monitor.alert.AlertCondition.Description;
import dev.sluice.runtime.monitor.overview.MonitoringSources;
import dev.sluice.runtime.monitor.traffic.Traffic;
import dev.sluice.runtime.source.events.Inbox;
import dev.sluice.runtime.source.files.run.RunQueries;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds every alert condition, from what the other features have stored. Nothing has to announce itself, so a crash
 * cannot lose an alert.
 */
record AlertEvaluator(MonitoringSources sources, SilenceBaselines baselines) {
    /** A condition that began longer ago raises no alert. A reindex can bring up such old causes. */
    static final Duration MAX_AGE = Duration.ofDays(7);

    /** Several conditions may share a key. */
    List<AlertCondition> evaluate(Instant now) {
        Map<String, LivePipeline> pipelines = sources.pipelines().allCached().stream()
                .collect(Collectors.toMap(LivePipeline::id, Function.identity()));
        List<AlertCondition> conditions = new ArrayList<>();
        for (OpenCause cause : sources.failures().openCauses()) {
            Optional.ofNullable(pipelines.get(cause.pipelineId()))
                    .ifPresent(pipeline -> conditions.add(newCause(pipeline, cause)));
        }
        for (RunQueries.RunSummary run : sources.runs().held()) {
            Optional.ofNullable(pipelines.get(run.pipelineId()))
                    .ifPresent(pipeline -> conditions.add(held(pipeline, run, now)));
        }
        for (RunQueries.RunSummary run : sources.runs().withPausedUndo()) {
            Optional.ofNullable(pipelines.get(run.pipelineId()))
                    .ifPresent(pipeline -> conditions.add(new AlertCondition(
                            "undo/" + run.id(), Kind.RUN_HELD, pipeline, now, true, about("Undo paused: ", run))));
        }
        for (RunQueries.RunSummary run : sources.runs().rejectedSince(now.minus(MAX_AGE))) {
            if (run.pipelineId() == null || pipelines.containsKey(run.pipelineId())) {
                conditions.add(rejected(pipelines.get(run.pipelineId()), run, now));
            }
        }
        pipelines.values().forEach(pipeline -> failureRate(pipeline, now).ifPresent(conditions::add));
        conditions.addAll(silences(pipelines, now));
        conditions.addAll(SourceAlerts.find(sources.pulls(), pipelines.values()));
        conditions.sort(Comparator.comparing(AlertCondition::since));
        return conditions;
    }

    private static AlertCondition newCause(LivePipeline pipeline, OpenCause cause) {
        return new AlertCondition(
                "cause/" + pipeline.id() + "/" + cause.id() + (cause.cameBack() ? "/" + cause.since() : ""),
                Kind.NEW_CAUSE,
                pipeline,
                cause.since(),
                false,
                new Description(
                        (cause.cameBack() ? "Back again: " : "New cause: ") + cause.title(),
                        count(cause.count(), "record") + " had failed at " + cause.step() + " when this was noticed.",
                        cause.id(),
                        null));
    }

    /** A pause or an outage holds every file that arrives, so those runs share one alert. */
    private static AlertCondition held(LivePipeline pipeline, RunQueries.RunSummary run, Instant now) {
        boolean shared = run.hold() == Hold.PIPELINE || run.hold() == Hold.OUTAGE;
        return new AlertCondition(
                "held/" + (shared ? pipeline.id() + "/" + run.hold() : execution(run)),
                Kind.RUN_HELD,
                pipeline,
                now,
                shared,
                about("Run held: ", run));
    }

    private static AlertCondition rejected(@Nullable LivePipeline pipeline, RunQueries.RunSummary run, Instant now) {
        return new AlertCondition(
                "rejected/" + execution(run), Kind.RUN_REJECTED, pipeline, now, false, about("File rejected: ", run));
    }

    private Optional<AlertCondition> failureRate(LivePipeline pipeline, Instant now) {
        BigDecimal limit = pipeline.pipeline().alerts().maxFailurePercent();
        if (limit == null) {
            return Optional.empty();
        }
        Traffic.InputCounts input = sources.traffic().inputCounts(pipeline.id(), Period.MINUTES);
        BigDecimal records = BigDecimal.valueOf(input.records());
        BigDecimal failed = BigDecimal.valueOf(100 * input.failed());
        if (input.records() < AlertSettings.MIN_RECORDS || failed.compareTo(limit.multiply(records)) <= 0) {
            return Optional.empty();
        }
        String percent =
                failed.divide(records, 1, RoundingMode.UP).stripTrailingZeros().toPlainString();
        Description description = Description.of(
                percent + "% of records are failing",
                String.format(
                        Locale.ENGLISH,
                        "%,d of %s failed in %s. The limit is %s%%.",
                        input.failed(),
                        count(input.records(), "record"),
                        span(Period.MINUTES.length()),
                        limit));
        return Optional.of(
                new AlertCondition("rate/" + pipeline.id(), Kind.FAILURE_RATE, pipeline, now, true, description));
    }

    private List<AlertCondition> silences(Map<String, LivePipeline> pipelines, Instant now) {
        Map<String, Instant> expectedSince = baselines.update(
                pipelines.values().stream()
                        .filter(live ->
                                live.pipeline().active() && maxSilence(live).isPresent())
                        .map(LivePipeline::id)
                        .collect(Collectors.toSet()),
                now);
        if (expectedSince.isEmpty()) {
            return List.of();
        }
        // An event that waits, and a file that is held, have arrived too.
        Map<String, Inbox.BacklogSummary> waiting = sources.waiting().backlogs();
        Map<String, Traffic.Lifetime> traffic = sources.traffic().lifetimes();
        List<AlertCondition> silences = new ArrayList<>();
        expectedSince.forEach((id, since) -> {
            Instant last = Stream.of(
                            Optional.ofNullable(waiting.get(id)).map(Inbox.BacklogSummary::newest),
                            Optional.ofNullable(traffic.get(id)).map(Traffic.Lifetime::lastInputAt),
                            sources.runs().lastArrival(id))
                    .flatMap(Optional::stream)
                    .filter(since::isBefore)
                    .max(Comparator.naturalOrder())
                    .orElse(since);
            Optional.ofNullable(pipelines.get(id))
                    .flatMap(pipeline -> silence(pipeline, last, now))
                    .ifPresent(silences::add);
        });
        return silences;
    }

    private static Optional<AlertCondition> silence(LivePipeline pipeline, Instant last, Instant now) {
        return maxSilence(pipeline)
                .filter(maxSilence -> last.plus(maxSilence).isBefore(now))
                .map(maxSilence -> new AlertCondition(
                        "silence/" + pipeline.id(),
                        Kind.NO_INPUT,
                        pipeline,
                        now,
                        true,
                        Description.of(
                                "No input for over " + span(maxSilence),
                                "No event or file has come in that time. Check what feeds the pipeline.")));
    }

    private static Optional<Duration> maxSilence(LivePipeline pipeline) {
        return Optional.ofNullable(pipeline.pipeline().alerts().maxSilenceMinutes())
                .map(Duration::ofMinutes);
    }

    private static Description about(String what, RunQueries.RunSummary run) {
        return new Description(what + run.name(), reason(run), null, run.id());
    }

    /** Why a file cannot be read may quote its content, and a pipeline's alerts may be sent to other systems. */
    private static String reason(RunQueries.RunSummary run) {
        if (run.status() == RunApi.Status.UNDOING) {
            return "A target is unavailable or refuses, so some of the run's rows are still there. Its receipt says why.";
        }
        if (run.hold() == Hold.COLUMNS) {
            return "The file's columns are not those that the pipeline expects. Map them on its receipt, or accept them.";
        }
        if (run.hold() == Hold.AMBIGUITY) {
            return "The file can be read in more than one way. Its receipt says which file option settles it.";
        }
        return run.hold() == null && run.pipelineId() != null
                ? "Nothing of it was loaded. Its receipt says why."
                : Objects.requireNonNullElse(run.reason(), "");
    }

    private static String execution(RunQueries.RunSummary run) {
        return run.id() + "/" + run.execution().number();
    }

    private static String span(Duration time) {
        if (time.toMinutesPart() != 0) {
            return count(time.toMinutes(), "minute");
        }
        return time.toHoursPart() == 0 ? count(time.toDays(), "day") : count(time.toHours(), "hour");
    }

    private static String count(long number, String noun) {
        return String.format(Locale.ENGLISH, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
