package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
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
    private final QueryViewModel queries;
    private final Loader<Causes> causes;
    private @Nullable FailureQuery requested;

    public CausesViewModel(Workspace workspace, QueryViewModel queries) {
        this.queries = queries;
        causes = workspace.requests().loader();
        AdminApi api = workspace.api();
        queries.onChange(query -> {
            FailureQuery whole = query.with(query.filter().without(FilterField.CAUSE));
            if (whole.equals(requested)) {
                return;
            }
            if (requested != null && !requested.address().equals(whole.address())) {
                causes.clear();
            }
            requested = whole;
            // Grouping what a search finds means searching again, so it is done less often.
            causes.every(Duration.ofSeconds(whole.filter().search().isEmpty() ? 3 : 20));
            causes.update(() -> api.call(FailureApi.CAUSES, whole.selection()));
        });
    }

    Loader<Causes> loader() {
        return causes;
    }

    /** Only where the runtime answers from its totals: a slow request that kept starting over would never end. */
    void refreshIfCheap() {
        FailureFilter filter = queries.filter();
        if (filter.search().isEmpty()
                && filter.field(FilterField.FILE).isEmpty()
                && filter.field(FilterField.RUN).isEmpty()) {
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
        return queries.filter().field(FilterField.CAUSE).flatMap(pick -> withId(pick.id()));
    }

    void choose(@Nullable Cause cause) {
        queries.change(filter -> filter.with(FilterField.CAUSE, cause == null ? null : pick(cause)));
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
                queries.filter().field(FilterField.CAUSE).isEmpty()
                        ? exact.get().total()
                        : chosen().map(Cause::count).orElse(0L));
    }

    /** Whether the query shows records that can be sent again. */
    boolean canReplay() {
        return queries.current()
                .filter(query -> query.pipeline() != null)
                .filter(query -> query.filter().status().includes(FailureStatus.OPEN))
                .isPresent();
    }

    /** This cause's share of what the query shows. */
    ActionScope scopeOf(Cause cause) {
        FailureQuery query = queries.current().orElseThrow();
        return query.with(query.filter().with(FilterField.CAUSE, pick(cause))).scope(cause);
    }

    private static FilterField.FilterValue pick(Cause cause) {
        return new FilterField.FilterValue(cause.id(), cause.title());
    }
}
