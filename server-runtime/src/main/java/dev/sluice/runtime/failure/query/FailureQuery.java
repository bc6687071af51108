package dev.sluice.runtime.failure.query;

import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;
import dev.sluice.runtime.failure.index.FailureStore;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A selection that is ready to run. One index or a list of ids narrows it, and the other conditions are checked on each
 * failure, so the cost of each step is bounded.
 *
 * @param ids the only failures that can match, if they are known
 * @param search null if there is none, or if the search text is a message id
 * @param sensitive what is hidden in each failure before it is matched or passed on
 */
public record FailureQuery(
        Selection selection,
        FailureStore.Range range,
        @Nullable Set<String> ids,
        @Nullable FailureSearch search,
        SensitiveHistory sensitive) {

    public PipelineFailureScope scope() {
        return range.scope();
    }

    List<IndexedFailure> hide(List<IndexedFailure> failures) {
        return failures.stream().map(failure -> failure.hiding(sensitive)).toList();
    }

    /** Checks every condition except the search. */
    boolean matchesFilters(IndexedFailure failure) {

        String order = failure.order();
        return range.statuses().contains(failure.status())
                && order.compareTo(range.from()) >= 0
                && order.compareTo(range.before()) < 0
                && (ids == null || ids.contains(failure.id()))
                && (selection.cause() == null || failure.causeIds().contains(selection.cause()))
                && isAnyOr(selection.step(), failure.cause().step())
                && (selection.file() == null || failure.origin().fileNames().contains(selection.file()))
                && (selection.runId() == null || failure.origin().runs().contains(selection.runId()))
                && (selection.runIds() == null
                        || !Collections.disjoint(
                                selection.runIds(), failure.origin().runs()));
    }

    /** Whether the running totals can answer the query, so that no failure has to be read. */
    public boolean isAnsweredByTotals() {
        return ids == null
                && search == null
                && selection.file() == null
                && selection.runId() == null
                && selection.runIds() == null;
    }

    private static boolean isAnyOr(@Nullable String wanted, @Nullable String actual) {
        return wanted == null || wanted.equals(actual);
    }
}
