package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.DeliveryIdStability;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Says whether a run can be repeated or replaced, and what that will do. Thread-safe.
 *
 * @param undoEnabled whether targets keep what is needed to take a load back
 */
public record RepeatRules(Pipelines pipelines, boolean undoEnabled) {

    /** Why the run's rows cannot be taken back. */
    public Optional<String> whyPermanent(Run run) {
        RunLoads.Gap gap = undoEnabled ? run.loads().gap() : RunLoads.Gap.UNDO_OFF;
        return Optional.ofNullable(gap).map(cause -> switch (cause) {
            case EARLIER_RELEASE -> "an earlier release of Sluice loaded it";
            case UNDO_OFF -> "the setting undo.retentionDays is or was 0";
            case NOT_NOTED -> "a target was not allowed to keep notes of them";
            case EXPIRED -> "it is older than the setting undo.retentionDays allows";
        });
    }

    /** Why no run of this pipeline can take the place of {@code run} now. {@code permanent} is as from {@link #whyPermanent}. */
    public Optional<String> whyIrreplaceable(Run run, LivePipeline pipeline, Optional<String> permanent) {
        String start = "The run " + run.id() + " cannot be replaced: ";
        if (run.owner() == null || !run.pipelineId().equals(pipeline.id())) {
            return Optional.of(
                    start + "it is not a run of " + pipeline.ref() + ". Send the file to that run's pipeline.");
        }
        if (run.repeat().replacedBy() != null) {
            return Optional.of(
                    start + "the run " + run.repeat().replacedBy() + " has taken its place. Replace that one.");
        }
        return switch (run.status()) {
            case QUEUED, RUNNING -> Optional.of(start + "it is at work. Wait for it to end, or cancel it first.");
            case UNDOING, UNDONE -> Optional.of(start + "it was undone. Load the file as a new one.");
            case REJECTED -> Optional.of(start + "it was rejected and loaded nothing. Load the file as a new one.");
            case HELD, SUCCEEDED, PARTIAL, CANCELLED ->
                run.repeat().toReplace().isPresent()
                        ? Optional.of(start + "it has loaded nothing. Replace the run "
                                + run.repeat().replaces() + ".")
                        : permanent
                                .filter(_ -> !isKeyed(pipeline.pipeline()) || !isKeyed(version(run, run.execution())))
                                .map(why -> start + "its records cannot be taken back, because " + why
                                        + ", and targets without keyFields would get them twice. Remove its rows"
                                        + " yourself, and load the file as a new one.");
        };
    }

    /** The options that the pipeline has set anew since the run was loaded. They win over what the run was told then. */
    Set<String> correctedOptions(Run run) {
        FileOptions then = version(run, run.execution()).file();
        return pipelines.byId(run.pipelineId()).stream()
                .flatMap(now -> now.pipeline().file().values().entrySet().stream())
                .filter(option -> !option.getValue().equals(then.values().get(option.getKey())))
                // Mappings and lists of parts add up.
                .filter(option -> !option.getValue().isObject() && !FileOptions.namesParts(option.getKey()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** Whether {@code options}, over those of the pipeline {@code now}, find the rows that the run found before. */
    public boolean findsSameRows(Run run, Repeat.Before before, FileOptions options, Pipeline now) {
        // The part that a run was asked about was not read, so ignoring or including it changes no other row.
        Predicate<String> compared = name -> before.reading().question() == null || !FileOptions.namesParts(name);
        return FileFormats.findSameRows(
                before.reading()
                        .options(Json.read(before.options(), FileOptions.class))
                        .withDefaults(version(run, before.execution()).file())
                        .filtered(compared),
                options.withDefaults(now.file()).filtered(compared));
    }

    /**
     * Why a repeat is not safe. Where rows cannot be taken back, targets tell a repeat by its id: under other ids a row would
     * be doubled, and under another row's it would be lost.
     */
    public Optional<String> whyUnsafe(
            Run run, Repeat.Before before, FileOptions options, Pipeline now, Optional<String> permanent) {
        Optional<String> start = permanent
                .filter(_ -> before.progress().counts().read() > 0)
                .map(why -> "The run's records cannot be taken back, because " + why + ". ");
        if (!findsSameRows(run, before, options, now)) {
            return start.map(text -> text + "These file options would find other rows than the run did, and targets"
                    + " would take them for repeats. Upload the file again with these options.");
        }
        return start.flatMap(text -> DeliveryIdStability.difference(version(run, before.execution()), now)
                .map(why -> text + "Running it again could double records: since it was loaded, " + why
                        + ". Replay the run's failures, or upload the file again to load all of it anew."));
    }

    /** The version that an execution loaded with, or the current one if it never began. */
    public Pipeline version(Run run, Run.Execution execution) {
        Integer version = execution.pipelineVersion();
        return (version == null
                        ? pipelines.byId(run.pipelineId()).orElseThrow()
                        : pipelines.version(run.pipelineId(), version))
                .pipeline();
    }

    /** Whether every target has keys. */
    public static boolean isKeyed(Pipeline pipeline) {
        return pipeline.targets().values().stream()
                .noneMatch(target -> target.options().keys().isEmpty());
    }
}
