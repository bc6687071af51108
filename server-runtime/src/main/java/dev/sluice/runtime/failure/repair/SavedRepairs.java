package dev.sluice.runtime.failure.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.repair.save.RepairLimiter;
import dev.sluice.domain.repair.save.RepairTrial;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureQuery;
import dev.sluice.runtime.source.events.EventSamples;
import dev.sluice.runtime.source.files.sample.RecordSampler;
import dev.sluice.runtime.work.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a repair part of its pipeline: limited to the records that need it, and after a trial on good ones. */
public record SavedRepairs(
        PipelinePublisher publisher, ReplayableRecords failures, RecordSampler files, EventSamples events) {
    private static final String PREPARE = "prepare";
    private static final int FAILURES_OF_A_STATUS = 500;
    private static final int LARGEST_LOG = 128 << 10;

    record Saved(LivePipeline pipeline, RepairApi.Trial trial) {}

    static void check(JsonNode repair) {
        if (Steps.parseRepair(repair).isEmpty()) {
            throw ApiException.invalid("The repair has no steps. Add one, and save it again.");
        }
    }

    /** {@code madeFor} are the failures that show what kind of record the repair is for. */
    RepairApi.Trial tryOn(LivePipeline live, JsonNode repair, Selection madeFor) {
        check(repair);
        JsonNode hidden = withoutSalts(live, repair);
        List<Message> failed = failed(live, madeFor);
        List<EngineInput> inputs = failed.stream()
                .map(message -> message.input((Message.Parsed) message.content()))
                .toList();
        List<Step> given = parse(live, hidden);
        Pipeline pipeline = publisher
                .pipelines()
                .withTables(live, given, TableStore.CURRENT)
                .pipeline();
        var limited = new RepairLimiter(pipeline, inputs).limit(hidden, given);
        List<Step> steps = parse(live, limited.steps());
        // A record that a target refused passes the engine, and is no good record.
        Set<JsonNode> known = inputs.stream().map(EngineInput::record).collect(Collectors.toSet());
        List<SampleRecord> sample = Stream.concat(files.recent(live).stream(), events.of(live.id()).stream())
                .filter(record -> !known.contains(record.original()))
                .toList();
        SensitiveFields sensitive = failures.sensitive()
                .of(PipelineFailureScope.of(live.ids()))
                .ever()
                .with(List.of(), steps);
        return RepairTrial.of(pipeline, limited, steps, sample, sensitive);
    }

    /** Puts the steps at the start of {@code prepare}, which is where a preview and a replay run them. */
    Saved save(ReplayApi.SavedRepair request, Selection madeFor, String note) {
        LivePipeline tried = publisher.pipelines().require(request.pipeline());
        check(request.repair());
        JsonNode repair = withoutSalts(tried, request.repair());
        if (has(tried, repair)) {
            return new Saved(tried, new RepairApi.Trial(repair, List.of(), 0, 0, 0, List.of()));
        }
        requireVersion(tried, Objects.requireNonNullElse(request.baseVersion(), tried.version()));
        RepairApi.Trial trial = tryOn(tried, repair, madeFor);
        if (trial.affectsGoodRecords() && !Boolean.TRUE.equals(request.force())) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    trial.describe()
                            + " It was not saved. Give its steps a condition, or look at those records and force it.",
                    List.of(),
                    Json.tree(trial));
        }
        LivePipeline saved = publisher.edit(request.pipeline(), note, current -> {
            ObjectNode definition = current.pipeline().definition().deepCopy();
            if (!has(current, repair)) {
                requireVersion(current, tried.version());
                List<JsonNode> prepare = definition.path(PREPARE).valueStream().toList();
                definition.putArray(PREPARE).addAll((ArrayNode) trial.steps()).addAll(prepare);
            }
            return definition;
        });
        return new Saved(saved, trial);
    }

    private static boolean has(LivePipeline live, JsonNode repair) {
        String name = RepairLimiter.nameOf(repair);
        List<JsonNode> prepare =
                live.pipeline().definition().path(PREPARE).valueStream().toList();
        return Collections.indexOfSubList(prepare, repair.valueStream().toList()) == 0
                || live.pipeline().prepare().stream()
                        .flatMap(step -> Condition.repairChecks(step.condition()))
                        .anyMatch(check -> check.repair().equals(name));
    }

    private static void requireVersion(LivePipeline current, int version) {
        if (current.version() != version) {
            throw ApiException.conflict(current.ref() + " is now at version " + current.version()
                    + ", but this repair was tried on version " + version + ". Preview it again, and then save it.");
        }
    }

    private JsonNode withoutSalts(LivePipeline live, JsonNode repair) {
        return publisher.pipelines().salts().hide(live.ids().projectId(), repair);
    }

    private List<Step> parse(LivePipeline live, JsonNode steps) {
        return Steps.parseRepair(publisher.pipelines().salts().reveal(live.ids().projectId(), steps));
    }

    /** The newest failed records that would fail again. Resolved ones count, as a repair is often saved after its replay. */
    private List<Message> failed(LivePipeline live, Selection selection) {
        List<ReplayableRecords.Selected> selected = new ArrayList<>();
        Set<String> refusedByTarget = new HashSet<>();
        for (FailureStatus status : List.of(FailureStatus.OPEN, FailureStatus.RESOLVED)) {
            FailureQuery query =
                    failures.finder().query(PipelineFailureScope.of(live.ids()), selection.withStatuses(status));
            failures.finder().scanAll(query, FAILURES_OF_A_STATUS, part -> {
                for (IndexedFailure failure : part) {
                    if (failure.log().bytes() <= LARGEST_LOG) {
                        selected.add(new ReplayableRecords.Selected(
                                failure.id(), failure.messageId(), failure.log().bytes()));
                    }
                    if (Problem.Type.TARGET_REFUSED
                            .name()
                            .equals(failure.cause().errorType())) {
                        refusedByTarget.add(failure.messageId());
                    }
                }
            });
        }
        return failures.load(selected)
                .flatMap(loaded -> loaded instanceof ReplayableRecords.Loaded.Ready ready
                        ? Stream.of(ready.message())
                        : Stream.empty())
                .filter(message -> message.content() instanceof Message.Parsed)
                .filter(message -> refusedByTarget.contains(message.id())
                        || message.outcomes(live.pipeline()).stream().anyMatch(Outcome.Failed.class::isInstance))
                .toList();
    }
}
