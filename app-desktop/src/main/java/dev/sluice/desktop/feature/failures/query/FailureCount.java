package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Causes;
import dev.sluice.domain.api.FailureApi.CountRequest;
import dev.sluice.domain.api.FailureApi.Counted;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How many failures of a pinned selection have been counted, or changed, so far. */
public record FailureCount(Selection selection, long count, Progress progress) {

    public static PagedTask<FailureCount> newTask(BackgroundExecutor background) {
        return new PagedTask<>(background, counted -> counted.progress.next() == null);
    }

    /** Pins the scope and counts its failures. */
    public static PagedTask.PageFetcher<FailureCount> counting(AdminApi api, ActionScope scope) {
        return soFar -> {
            Selection pinned = soFar == null ? scope.pin(api) : soFar.selection;
            if (soFar == null && pinned.search() == null) {
                // The causes come from running totals, which is much faster than counting page by page.
                Causes causes = api.call(FailureApi.CAUSES, pinned);
                if (causes.complete()) {
                    return new FailureCount(pinned, causes.total(), new Progress(causes.total(), causes.total(), null));
                }
            }
            return add(pinned, soFar, after -> api.call(FailureApi.COUNT, new CountRequest(pinned, after)));
        };
    }

    /** Calls {@code call} with the cursor of the next page, and adds its count. */
    public static FailureCount add(
            Selection selection, @Nullable FailureCount soFar, Function<@Nullable String, Counted> call) {
        Counted part = call.apply(soFar == null ? null : soFar.progress.next());
        return new FailureCount(selection, (soFar == null ? 0 : soFar.count) + part.count(), part.progress());
    }
}
