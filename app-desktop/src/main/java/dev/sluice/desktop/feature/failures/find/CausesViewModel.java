package dev.sluice.desktop.feature.failures.find;

import dev.sluice.desktop.feature.failures.scope.Facet;
import dev.sluice.desktop.feature.failures.scope.Filter;
import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.desktop.feature.failures.scope.QueryModel;
import dev.sluice.desktop.feature.failures.scope.Subject;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Causes;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The causes of what the query shows. Choosing one narrows the table and leaves this list whole. */
public final class CausesViewModel {
    private final QueryModel queries;
    private final Loader<Causes> causes;
    private @Nullable Query asked;

    public CausesViewModel(Workspace workspace, QueryModel queries) {
        this.queries = queries;
        causes = workspace.requests().loader();
        AdminApi api = workspace.api();
        queries.follow(query -> {
            Query whole = query.with(query.filter().without(Facet.CAUSE));
            if (whole.equals(asked)) {
                return;
            }
            if (asked != null && !asked.address().equals(whole.address())) {
                causes.clear();
            }
            asked = whole;
            // Grouping what a search finds means searching again, so it is done less often.
            causes.every(Duration.ofSeconds(whole.filter().search().isEmpty() ? 3 : 20));
            causes.update(() -> api.call(FailureApi.CAUSES, whole.selection()));
        });
    }

    Loader<Causes> loader() {
        return causes;
    }

    /** Only where the runtime answers from its totals: a slow request that kept starting over would never end. */
    void catchUp() {
        Filter filter = queries.filter();
        if (filter.search().isEmpty()
                && filter.pick(Facet.FILE).isEmpty()
                && filter.pick(Facet.RUN).isEmpty()) {
            causes.refresh();
        }
    }

    List<Cause> all() {
        return causes.value().map(Causes::causes).orElse(List.of());
    }

    Optional<Cause> withId(String id) {
        return all().stream().filter(cause -> cause.id().equals(id)).findFirst();
    }

    Optional<Cause> chosen() {
        return queries.filter().pick(Facet.CAUSE).flatMap(pick -> withId(pick.id()));
    }

    void choose(@Nullable Cause cause) {
        queries.change(filter -> filter.with(Facet.CAUSE, cause == null ? null : pick(cause)));
    }

    /** How many failures the table has in all. Empty while that is not known. */
    OptionalLong total() {
        Optional<Causes> exact = causes.value()
                .filter(Causes::complete)
                .filter(_ -> !causes.busy().get());
        if (exact.isEmpty()) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                queries.filter().pick(Facet.CAUSE).isEmpty()
                        ? exact.get().total()
                        : chosen().map(Cause::count).orElse(0L));
    }

    /** Whether the query shows records that can be sent again. */
    boolean canReplay() {
        return queries.current()
                .filter(query -> query.pipeline() != null)
                .filter(query -> query.filter().standing().includes(FailureStatus.OPEN))
                .isPresent();
    }

    /** This cause's share of what the query shows. */
    Subject subject(Cause cause) {
        Query query = queries.current().orElseThrow();
        return query.with(query.filter().with(Facet.CAUSE, pick(cause))).subject(cause);
    }

    private static Facet.Pick pick(Cause cause) {
        return new Facet.Pick(cause.id(), cause.title());
    }
}
