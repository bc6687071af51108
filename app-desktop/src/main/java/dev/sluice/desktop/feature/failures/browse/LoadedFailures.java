package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that have been loaded for a query, newest first. A method that takes the API blocks.
 *
 * @param progress null before the first page
 */
record LoadedFailures(
        FailureQuery query, List<Failure> rows, @Nullable Progress progress) {
    static final int PAGE = 100;

    static LoadedFailures empty(FailureQuery query) {
        return new LoadedFailures(query, List.of(), null);
    }

    boolean isComplete() {
        return progress != null && progress.next() == null;
    }

    boolean isSearch() {
        return !query.filter().search().isEmpty();
    }

    LoadedFailures withNextPage(AdminApi api) {
        return plus(api.call(
                FailureApi.PAGE, new PageRequest(query.selection(), progress == null ? null : progress.next(), PAGE)));
    }

    /** Reads the rows again. A search may be slow, so only the rows that it has already found are read. */
    LoadedFailures refreshed(AdminApi api) {
        if (!isSearch()) {
            int limit = Math.clamp(rows.size(), PAGE, FailureApi.MAX_PAGE);
            return withFirstPage(api.call(FailureApi.PAGE, new PageRequest(query.selection(), null, limit)));
        }
        List<String> ids =
                rows.stream().limit(FailureApi.MAX_PAGE).map(Failure::id).toList();
        if (ids.isEmpty()) {
            return this;
        }
        Selection found = query.selection().withSearch(null).withIds(ids);
        Page now = api.call(FailureApi.PAGE, new PageRequest(found, null, FailureApi.MAX_PAGE));
        return new LoadedFailures(query, joined(now.failures(), rows.subList(ids.size(), rows.size())), progress);
    }

    LoadedFailures plus(Page next) {
        return new LoadedFailures(query, joined(rows, next.failures()), next.progress());
    }

    /** Replaces the rows down to the page's last row. If that row was not loaded before, all rows are replaced. */
    LoadedFailures withFirstPage(Page firstPage) {
        int lastShared = firstPage.failures().isEmpty() || firstPage.progress().next() == null
                ? -1
                : rows.indexOf(firstPage.failures().getLast());
        return lastShared < 0
                ? new LoadedFailures(query, firstPage.failures(), firstPage.progress())
                : new LoadedFailures(
                        query, joined(firstPage.failures(), rows.subList(lastShared + 1, rows.size())), progress);
    }

    /** A failure that fails again moves up, so it may be in both lists. */
    private static List<Failure> joined(List<Failure> upper, List<Failure> lower) {
        Map<String, Failure> byId = new LinkedHashMap<>();
        Stream.concat(upper.stream(), lower.stream()).forEach(row -> byId.putIfAbsent(row.id(), row));
        return List.copyOf(byId.values());
    }
}
