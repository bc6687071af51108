package dev.sluice.runtime.failure;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Subject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/** Which failures the current caller may see: an analyst those of the organisation, an uploader those of own runs. */
record FailureAccess(Index index, Shelves shelves, OwnRuns ownRuns) {
    Selection narrow(Selection selection) {
        Finder.check(selection);
        Shelf shelf = shelves.require(selection.pipeline());
        // Logs that others wrote may have an id that reads like the caller's code.
        String organisation = organisation(shelf)
                .orElseThrow(() -> ApiException.notFound("Your organisations have no such pipeline. Check its name."));
        if (Caller.current().inspects(organisation)) {
            return selection;
        }
        List<String> named = selection.runIds() == null && selection.runId() != null
                ? List.of(selection.runId())
                : selection.runIds();
        return selection.withRunIds(
                named == null ? ownRuns.withFailures(shelf.ids().pipelineId()) : ownRuns.among(named));
    }

    /** What the caller sees of a pipeline's counts; empty if not even the pipeline. */
    Optional<Counts> visible(Shelf shelf, Counts all) {
        Caller caller = Caller.current();
        return caller.isOwner()
                ? Optional.of(all)
                : organisation(shelf)
                        .map(code -> caller.inspects(code) || all.equals(Counts.NONE) ? all : ownCounts(shelf));
    }

    Subject subject(String failureId) {
        return index.dossiers()
                .byId(Indexed.dossierId(failureId))
                .flatMap(state -> index.tallies().totals(state.pipeline()))
                .map(TallyStore.Totals::shelf)
                .filter(shelf -> organisation(shelf).isPresent())
                .flatMap(shelf -> index.failures().byIds(shelf, List.of(failureId)).stream()
                        .findFirst()
                        .map(failure -> Subject.at(shelf.folder())
                                .personal(
                                        !ownRuns.among(failure.origin().runs()).isEmpty())))
                .orElse(Subject.UNKNOWN);
    }

    private Counts ownCounts(Shelf shelf) {
        List<String> runs = ownRuns.withFailures(shelf.ids().pipelineId());
        ToLongFunction<FailureStatus> count = status -> index.failures()
                .count(new FailureStore.Range(shelf, Set.of(status), FailureStore.Path.RUN, runs, "", Query.END));
        return new Counts(
                count.applyAsLong(FailureStatus.OPEN),
                count.applyAsLong(FailureStatus.REPLAYING),
                count.applyAsLong(FailureStatus.RESOLVED),
                count.applyAsLong(FailureStatus.ARCHIVED));
    }

    /** The code of the shelf's organisation, if the caller has a role there. */
    private static Optional<String> organisation(Shelf shelf) {
        var ids = Caller.current().organisationIds();
        return ids.keySet().stream()
                .filter(code -> shelf.ids().organisationId().equals(ids.get(code)))
                .findFirst();
    }
}
