package dev.sluice.runtime.failure.query;

import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.FailureStore;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A selection, made ready to run. One index or a list of ids narrows it, and the rest is checked failure by failure,
 * so the cost of each step is known beforehand.
 *
 * @param ids the only failures that can match, if they are known
 * @param search null also where the text turned out to be a message id
 */
public record FailureQuery(
        Selection selection,
        FailureStore.Range range,
        @Nullable Set<String> ids,
        @Nullable FailureSearch search) {

    public PipelineFailureScope scope() {
        return range.scope();
    }

    /** Every condition but the search. */
    boolean matchesFilters(IndexedFailure failure) {
        Selection wanted = selection;
        String order = failure.order();
        return range.statuses().contains(failure.status())
                && order.compareTo(range.from()) >= 0
                && order.compareTo(range.before()) < 0
                && (ids == null || ids.contains(failure.id()))
                && (wanted.cause() == null
                        || wanted.cause().equals(failure.cause().id()))
                && (wanted.step() == null
                        || wanted.step().equals(failure.cause().step()))
                && (wanted.file() == null
                        || wanted.file().equals(failure.origin().file()))
                && (wanted.runId() == null || failure.origin().runs().contains(wanted.runId()))
                && (wanted.runIds() == null
                        || !Collections.disjoint(
                                wanted.runIds(), failure.origin().runs()));
    }

    /** Whether the running totals can answer it. */
    public boolean isAnsweredByTotals() {
        return ids == null
                && search == null
                && selection.file() == null
                && selection.runId() == null
                && selection.runIds() == null;
    }
}
