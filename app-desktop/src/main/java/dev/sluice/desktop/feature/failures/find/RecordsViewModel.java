package dev.sluice.desktop.feature.failures.find;

import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.desktop.feature.failures.scope.QueryModel;
import dev.sluice.desktop.feature.failures.scope.Subject;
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
    private record Refresh(Listing before, Listing after) {}

    private final AdminApi api;
    private final CausesViewModel causes;
    private final Loader<Listing> pages;
    private final Loader<Optional<Refresh>> refresher;
    private final List<Runnable> listeners = new ArrayList<>();
    /** The refresher reads it off the UI thread. */
    private volatile @Nullable Listing listing;

    private int wanted;
    private boolean stopped;

    public RecordsViewModel(Workspace workspace, QueryModel queries, CausesViewModel causes) {
        this.api = workspace.api();
        this.causes = causes;
        pages = workspace.requests().<Listing>loader().onValue(this::arrive);
        refresher = workspace.requests().<Optional<Refresh>>loader().every(Duration.ofSeconds(3));
        refresher.onValue(answer -> answer.filter(refresh -> refresh.before().equals(listing))
                .filter(_ -> !pages.busy().get())
                .ifPresent(refresh -> show(refresh.after())));
        refresher.load(() -> Optional.ofNullable(listing)
                .filter(now -> now.progress() != null)
                .map(now -> new Refresh(now, now.refreshed(api))));
        queries.follow(this::restart);
        causes.loader().onValue(_ -> changed());
        pages.phase().addListener((_, _, _) -> changed());
    }

    /** Something has changed, so the rows and their causes are read again now and not at their next turn. */
    public void catchUp() {
        refresher.refresh();
        causes.catchUp();
    }

    Loader<Listing> loader() {
        return pages;
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Null before a pipeline is chosen. */
    @Nullable
    Listing listing() {
        return listing;
    }

    List<Failure> rows() {
        Listing now = listing;
        return now == null ? List.of() : now.rows();
    }

    /** Whether the runtime is looking through failures for the search. */
    boolean isSearching() {
        Listing now = listing;
        return now != null && now.isSearch() && pages.busy().get();
    }

    boolean isStopped() {
        return stopped;
    }

    /** 1,214 failures */
    String count() {
        Listing now = listing;
        if (now == null || now.progress() == null) {
            return "";
        }
        OptionalLong total = now.isWhole() ? OptionalLong.of(now.rows().size()) : causes.total();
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
        Listing now = listing;
        if (now != null && !now.isWhole() && !pages.busy().get()) {
            stopped = false;
            wanted = now.rows().size() + Listing.PAGE;
            ask(now);
            changed();
        }
    }

    /** Cancels the search, and keeps what it has found. */
    void stop() {
        Listing now = listing;
        if (now != null) {
            stopped = true;
            pages.update(() -> now);
            changed();
        }
    }

    /** What the bar's buttons act on: the rows that the user has picked if there are several, and else all. */
    Subject subject(List<Failure> picked) {
        Query query = Objects.requireNonNull(listing).query();
        if (picked.size() < 2) {
            return query.subject(
                    causes.chosen().or(() -> causes.all().stream().findFirst()).orElse(null));
        }
        return query.subject(
                picked.stream().map(Failure::id).toList(),
                Formats.count(picked.size(), "selected failure"),
                causes.withId(picked.getFirst().cause()).orElse(null));
    }

    private void restart(Query query) {
        Listing empty = Listing.before(query);
        listing = empty;
        wanted = Listing.PAGE;
        stopped = false;
        pages.load(() -> empty.withNextPage(api));
        changed();
    }

    private void arrive(Listing longer) {
        if (!stopped && !longer.isWhole() && longer.rows().size() < wanted) {
            ask(longer);
        }
        show(longer);
    }

    private void ask(Listing from) {
        pages.update(() -> from.withNextPage(api));
    }

    private void show(Listing next) {
        listing = next;
        changed();
    }

    private void changed() {
        listeners.forEach(Runnable::run);
    }
}
