package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Causes;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.failure.FailureStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The causes of what the query shows. Choosing one narrows the table but not this list. */
public final class CausesViewModel {
    private final QueryViewModel queries;
    final Loader<Causes> loader;
    private @Nullable FailureQuery requested;

    public CausesViewModel(Workspace workspace, QueryViewModel queries) {
        this.queries = queries;
        loader = workspace.loader();

        queries.onChange(query -> {
            FailureQuery allCauses = query.with(query.filter().without(FilterField.CAUSE));
            if (allCauses.equals(requested)) {
                return;
            }
            if (requested != null && !requested.address().equals(allCauses.address())) {
                loader.clear();
            }
            requested = allCauses;
            // Grouping what a search finds means searching again, so it is done less often.
            loader.every(Duration.ofSeconds(allCauses.filter().search().isEmpty() ? 3 : 20));
            loader.update(() -> workspace.api().call(FailureApi.CAUSES, allCauses.selection()));
        });
    }

    /** Why the causes could not be loaded. A refusal is left out, because the table already shows it. */
    ObservableValue<@Nullable Message> error() {
        return loader.phase()
                .map(_ -> loader.error().get())
                .map(why -> why.is(ErrorCode.VALIDATION_ERROR) || why.is(ErrorCode.NOT_FOUND)
                        ? null
                        : new Message(
                                Tone.WARNING,
                                "Could not group the failures by cause. " + why.message(),
                                "Try again",
                                loader::retry));
    }

    /** Refreshes only if the runtime can answer from its totals. A slow request that kept restarting would never end. */
    void refreshIfCheap() {
        FailureFilter filter = queries.filter();
        if (filter.search().isEmpty()
                && filter.field(FilterField.FILE).isEmpty()
                && filter.field(FilterField.RUN).isEmpty()) {
            loader.refresh();
        }
    }

    List<Cause> all() {
        return loader.value().map(Causes::causes).orElse(List.of());
    }

    Optional<Cause> withId(String id) {
        return all().stream().filter(cause -> cause.id().equals(id)).findFirst();
    }

    Optional<Cause> chosen() {
        return queries.filter().field(FilterField.CAUSE).flatMap(filterValue -> withId(filterValue.id()));
    }

    void choose(@Nullable Cause cause) {
        queries.change(filter -> filter.with(FilterField.CAUSE, cause == null ? null : filterValue(cause)));
    }

    /** How many failures the table has in all. Empty while that is not known. */
    OptionalLong total() {
        Optional<Causes> exact = loader.value()
                .filter(Causes::complete)
                .filter(_ -> !loader.busy().get());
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

    /** The failures of this cause among those that the query shows. */
    ActionScope scopeOf(Cause cause) {
        FailureQuery query = queries.current().orElseThrow();
        return query.with(query.filter().with(FilterField.CAUSE, filterValue(cause)))
                .scope(cause);
    }

    private static FilterField.FilterValue filterValue(Cause cause) {
        return new FilterField.FilterValue(cause.id(), cause.title());
    }
}
