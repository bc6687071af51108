package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.ProgressMessage;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.client.AdminApi;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The table's rows: loaded a page at a time, searched with progress, and kept up to date. */
public final class RecordsViewModel extends ObservableState {
    private record Refresh(LoadedFailures before, LoadedFailures after) {}

    private final AdminApi api;
    private final CausesViewModel causes;
    final Loader<LoadedFailures> pages;
    private final Loader<Optional<Refresh>> refresher;
    /** Volatile, because the refresher reads it off the UI thread. */
    private volatile @Nullable LoadedFailures loaded;

    private int wantedRows;
    private boolean stopped;

    public RecordsViewModel(Workspace workspace, QueryViewModel queries, CausesViewModel causes) {
        this.api = workspace.api();
        this.causes = causes;
        pages = workspace.<LoadedFailures>loader().onValue(this::onPage);
        refresher = workspace.polling(3);
        refresher.onValue(answer -> answer.filter(refresh -> refresh.before().equals(loaded))
                .filter(_ -> !pages.busy().get())
                .ifPresent(refresh -> show(refresh.after())));
        refresher.load(() -> Optional.ofNullable(loaded)
                .filter(now -> now.progress() != null)
                .map(now -> new Refresh(now, now.refreshed(api))));
        queries.onChange(this::restart);
        causes.loader.onValue(_ -> changed());
        pages.phase().addListener((_, _, _) -> changed());
    }

    /** Reads the rows and their causes again, without waiting for the next poll. */
    public void refreshNow() {
        refresher.refresh();
        causes.refreshIfCheap();
    }

    /** Null before a pipeline is chosen. */
    @Nullable
    LoadedFailures loaded() {
        return loaded;
    }

    List<Failure> rows() {
        LoadedFailures now = loaded;
        return now == null ? List.of() : now.rows();
    }

    /** Null unless a search is running or was stopped. */
    @Nullable
    ProgressMessage searchProgress() {
        LoadedFailures now = loaded;
        Progress progress = now == null ? null : now.progress();
        String examined = progress == null ? "" : " " + FailureLabels.examinedOfTotal(progress);
        double done = FailureLabels.fraction(progress);
        if (stopped) {
            String text = "Search stopped" + (progress == null ? "" : " at" + examined);
            return new ProgressMessage(text, Math.max(0, done), "Continue", this::resume);
        }
        boolean searching = now != null && now.isSearch() && pages.busy().get();
        return searching ? new ProgressMessage("Searching…" + examined, done, "Stop", this::stop) : null;
    }

    /** For example: 1,214 failures */
    String count() {
        LoadedFailures now = loaded;
        if (now == null || now.progress() == null) {
            return "";
        }
        OptionalLong total = now.isComplete() ? OptionalLong.of(now.rows().size()) : causes.total();
        return total.isPresent()
                ? Formats.count(total.getAsLong(), "failure")
                : Formats.count(now.rows().size(), "failure") + " so far";
    }

    /** Called when the user has scrolled to the last rows. */
    void loadMore() {
        if (!stopped) {
            resume();
        }
    }

    private void resume() {
        LoadedFailures now = loaded;
        if (now != null && !now.isComplete() && !pages.busy().get()) {
            stopped = false;
            wantedRows = now.rows().size() + LoadedFailures.PAGE;
            loadNextPage(now);
            changed();
        }
    }

    /** Cancels the search, and keeps what it has found. */
    private void stop() {
        LoadedFailures now = loaded;
        if (now != null) {
            stopped = true;
            pages.update(() -> now);
            changed();
        }
    }

    /** What the bar's buttons act on: the selected rows if there are several, and else all rows. */
    ActionScope scopeOf(List<Failure> selected) {
        FailureQuery query = Objects.requireNonNull(loaded).query();
        if (selected.size() < 2) {
            return query.scope(
                    causes.chosen().or(() -> causes.all().stream().findFirst()).orElse(null));
        }
        return query.scope(
                selected.stream().map(Failure::id).toList(),
                Formats.count(selected.size(), "selected failure"),
                causes.withId(selected.getFirst().cause()).orElse(null));
    }

    private void restart(FailureQuery query) {
        LoadedFailures empty = LoadedFailures.empty(query);
        loaded = empty;
        wantedRows = LoadedFailures.PAGE;
        stopped = false;
        pages.load(() -> empty.withNextPage(api));
        changed();
    }

    private void onPage(LoadedFailures withPage) {
        if (!stopped && !withPage.isComplete() && withPage.rows().size() < wantedRows) {
            loadNextPage(withPage);
        }
        show(withPage);
    }

    private void loadNextPage(LoadedFailures from) {
        pages.update(() -> from.withNextPage(api));
    }

    private void show(LoadedFailures next) {
        loaded = next;
        changed();
    }
}
