package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureStore;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/** Which failures the current caller may see: an analyst those of the organisation, an uploader those of own runs. */
public record FailureAccess(FailureIndex index, FailureScopes shelves, OwnRuns ownRuns) {
    public Selection narrow(Selection selection) {
        FailureFinder.check(selection);
        PipelineFailureScope shelf = shelves.require(selection.pipeline());
        // Logs that others wrote may have an id that reads like the caller's code.
        String organisation = organisation(shelf)
                .orElseThrow(() -> ApiException.notFound("Your organisations have no such pipeline. Check its name."));
        if (Caller.current().canInspect(organisation)) {
            return selection;
        }
        List<String> named = selection.runIds() == null && selection.runId() != null
                ? List.of(selection.runId())
                : selection.runIds();
        return selection.withRunIds(
                named == null ? ownRuns.withFailures(shelf.ids().pipelineId()) : ownRuns.among(named));
    }

    /** What the caller sees of a pipeline's counts; empty if not even the pipeline. */
    public Optional<Counts> visible(PipelineFailureScope shelf, Counts all) {
        Caller caller = Caller.current();
        return caller.isOwner()
                ? Optional.of(all)
                : organisation(shelf)
                        .map(code -> caller.canInspect(code) || all.equals(Counts.NONE) ? all : ownCounts(shelf));
    }

    public RequestSubject subject(String failureId) {
        return index.records()
                .byId(IndexedFailure.recordId(failureId))
                .flatMap(state -> index.totals().totals(state.pipeline()))
                .map(TotalsStore.PipelineTotals::scope)
                .filter(shelf -> organisation(shelf).isPresent())
                .flatMap(shelf -> index.failures().byIds(shelf, List.of(failureId)).stream()
                        .findFirst()
                        .map(failure -> RequestSubject.at(shelf.folder())
                                .ownedByCaller(
                                        !ownRuns.among(failure.origin().runs()).isEmpty())))
                .orElse(RequestSubject.UNKNOWN);
    }

    private Counts ownCounts(PipelineFailureScope shelf) {
        List<String> runs = ownRuns.withFailures(shelf.ids().pipelineId());
        ToLongFunction<FailureStatus> count = status -> index.failures()
                .count(new FailureStore.Range(
                        shelf, Set.of(status), FailureStore.IndexKey.RUN, runs, "", IndexedFailure.ORDER_END));
        return new Counts(
                count.applyAsLong(FailureStatus.OPEN),
                count.applyAsLong(FailureStatus.REPLAYING),
                count.applyAsLong(FailureStatus.RESOLVED),
                count.applyAsLong(FailureStatus.ARCHIVED));
    }

    /** The code of the shelf's organisation, if the caller has a role there. */
    private static Optional<String> organisation(PipelineFailureScope shelf) {
        var ids = Caller.current().organisationIds();
        return ids.keySet().stream()
                .filter(code -> shelf.ids().organisationId().equals(ids.get(code)))
                .findFirst();
    }
}
