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
 * The rows that have been loaded for a query, newest first. Its methods that take the API block.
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

    /** The same rows as they are now. A search may be slow, so it looks again only at what it has found. */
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

    /** A fresh first page takes the place of the rows down to its last one. Those below stay if they still join on. */
    LoadedFailures withFirstPage(Page head) {
        int joint = head.failures().isEmpty() || head.progress().next() == null
                ? -1
                : rows.indexOf(head.failures().getLast());
        return joint < 0
                ? new LoadedFailures(query, head.failures(), head.progress())
                : new LoadedFailures(query, joined(head.failures(), rows.subList(joint + 1, rows.size())), progress);
    }

    /** A failure that fails again moves up, so it may be met twice. */
    private static List<Failure> joined(List<Failure> upper, List<Failure> lower) {
        Map<String, Failure> byId = new LinkedHashMap<>();
        Stream.concat(upper.stream(), lower.stream()).forEach(row -> byId.putIfAbsent(row.id(), row));
        return List.copyOf(byId.values());
    }
}
