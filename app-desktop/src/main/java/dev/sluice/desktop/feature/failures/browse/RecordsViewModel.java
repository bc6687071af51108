package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.client.AdminApi;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The table's rows: loaded a page at a time, searched with progress, and kept up to date. */
public final class RecordsViewModel {
    private record Refresh(LoadedFailures before, LoadedFailures after) {}

    private final AdminApi api;
    private final CausesViewModel causes;
    private final Loader<LoadedFailures> pages;
    private final Loader<Optional<Refresh>> refresher;
    private final List<Runnable> listeners = new ArrayList<>();
    /** The refresher reads it off the UI thread. */
    private volatile @Nullable LoadedFailures loaded;

    private int wantedRows;
    private boolean stopped;

    public RecordsViewModel(Workspace workspace, QueryViewModel queries, CausesViewModel causes) {
        this.api = workspace.api();
        this.causes = causes;
        pages = workspace.requests().<LoadedFailures>loader().onValue(this::onPage);
        refresher = workspace.requests().<Optional<Refresh>>loader().every(Duration.ofSeconds(3));
        refresher.onValue(answer -> answer.filter(refresh -> refresh.before().equals(loaded))
                .filter(_ -> !pages.busy().get())
                .ifPresent(refresh -> show(refresh.after())));
        refresher.load(() -> Optional.ofNullable(loaded)
                .filter(now -> now.progress() != null)
                .map(now -> new Refresh(now, now.refreshed(api))));
        queries.onChange(this::restart);
        causes.loader().onValue(_ -> changed());
        pages.phase().addListener((_, _, _) -> changed());
    }

    /** Something has changed, so the rows and their causes are read again now and not at their next turn. */
    public void refreshNow() {
        refresher.refresh();
        causes.refreshIfCheap();
    }

    Loader<LoadedFailures> loader() {
        return pages;
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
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

    /** Whether the runtime is looking through failures for the search. */
    boolean isSearching() {
        LoadedFailures now = loaded;
        return now != null && now.isSearch() && pages.busy().get();
    }

    boolean isStopped() {
        return stopped;
    }

    /** 1,214 failures */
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

    /** The user has scrolled to the last rows. */
    void loadMore() {
        if (!stopped) {
            resume();
        }
    }

    void resume() {
        LoadedFailures now = loaded;
        if (now != null && !now.isComplete() && !pages.busy().get()) {
            stopped = false;
            wantedRows = now.rows().size() + LoadedFailures.PAGE;
            loadNextPage(now);
            changed();
        }
    }

    /** Cancels the search, and keeps what it has found. */
    void stop() {
        LoadedFailures now = loaded;
        if (now != null) {
            stopped = true;
            pages.update(() -> now);
            changed();
        }
    }

    /** What the bar's buttons act on: the rows that the user has picked if there are several, and else all. */
    ActionScope scopeOf(List<Failure> picked) {
        FailureQuery query = Objects.requireNonNull(loaded).query();
        if (picked.size() < 2) {
            return query.scope(
                    causes.chosen().or(() -> causes.all().stream().findFirst()).orElse(null));
        }
        return query.scope(
                picked.stream().map(Failure::id).toList(),
                Formats.count(picked.size(), "selected failure"),
                causes.withId(picked.getFirst().cause()).orElse(null));
    }

    private void restart(FailureQuery query) {
        LoadedFailures empty = LoadedFailures.empty(query);
        loaded = empty;
        wantedRows = LoadedFailures.PAGE;
        stopped = false;
        pages.load(() -> empty.withNextPage(api));
        changed();
    }

    private void onPage(LoadedFailures longer) {
        if (!stopped && !longer.isComplete() && longer.rows().size() < wantedRows) {
            loadNextPage(longer);
        }
        show(longer);
    }

    private void loadNextPage(LoadedFailures from) {
        pages.update(() -> from.withNextPage(api));
    }

    private void show(LoadedFailures next) {
        loaded = next;
        changed();
    }

    private void changed() {
        listeners.forEach(Runnable::run);
    }
}
