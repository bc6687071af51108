package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureStore;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/** Which failures the current caller may see: an analyst those of the organisation, an uploader those of own runs. */
public record FailureAccess(FailureIndex index, FailureScopes scopes, OwnRuns ownRuns) {
    /** The part of a selection that the current caller, who is not the owner, may see. */
    public Selection narrow(Selection selection) {
        FailureFinder.check(selection);
        PipelineFailureScope scope = scopes.require(selection.pipeline());
        // Ids are compared, because a log from another system may have an id that equals the caller's organisation
        // code.
        String organisation = organisation(scope)
                .orElseThrow(() -> ApiException.notFound("Your organisations have no such pipeline. Check its name."));
        if (Caller.current().canInspect(organisation)) {
            return selection;
        }
        List<String> named = selection.runIds() == null && selection.runId() != null
                ? List.of(selection.runId())
                : selection.runIds();
        return selection.withRunIds(
                named == null ? ownRuns.withFailures(scope.ids().pipelineId()) : ownRuns.among(named));
    }

    /** The counts that the caller may see. Empty if they may not see the pipeline at all. */
    public Optional<Counts> visible(PipelineFailureScope scope, Counts all) {
        Caller caller = Caller.current();
        return caller.isOwner()
                ? Optional.of(all)
                : organisation(scope)
                        .map(code -> caller.canInspect(code) || all.equals(Counts.NONE) ? all : ownCounts(scope));
    }

    public RequestSubject subject(String failureId) {
        return index.records()
                .byId(IndexedFailure.recordId(failureId))
                .map(state -> index.totals().scope(state.pipeline()))
                .filter(scope -> organisation(scope).isPresent())
                .flatMap(scope -> index.failures().byIds(scope, List.of(failureId)).stream()
                        .findFirst()
                        .map(failure -> RequestSubject.at(scope.folder())
                                .ownedByCaller(
                                        !ownRuns.among(failure.origin().runs()).isEmpty())))
                .orElse(RequestSubject.UNKNOWN);
    }

    private Counts ownCounts(PipelineFailureScope scope) {
        List<String> runs = ownRuns.withFailures(scope.ids().pipelineId());
        ToLongFunction<FailureStatus> count = status -> index.failures()
                .count(FailureStore.Range.allTimes(scope, Set.of(status), FailureStore.IndexKey.RUN, runs));
        return new Counts(
                count.applyAsLong(FailureStatus.OPEN),
                count.applyAsLong(FailureStatus.REPLAYING),
                count.applyAsLong(FailureStatus.RESOLVED),
                count.applyAsLong(FailureStatus.ARCHIVED));
    }

    /** The code of the pipeline's organisation, if the caller has a role there. */
    private static Optional<String> organisation(PipelineFailureScope scope) {
        var ids = Caller.current().organisationIds();
        return ids.keySet().stream()
                .filter(code -> scope.ids().organisationId().equals(ids.get(code)))
                .findFirst();
    }
}
