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

/** How many failures a pinned selection holds, or how many of them were changed, as far as a walk has come. */
public record FailureCount(Selection selection, long count, Progress progress) {

    public static PagedTask<FailureCount> newTask(BackgroundExecutor background) {
        return new PagedTask<>(background, tally -> tally.progress.next() == null);
    }

    /** Pins the subject, and counts it. */
    public static PagedTask.PageFetcher<FailureCount> counting(AdminApi api, ActionScope subject) {
        return soFar -> {
            Selection pinned = soFar == null ? subject.pin(api) : soFar.selection;
            if (soFar == null && pinned.search() == null) {
                // The causes come from running totals, which spares a walk over a million failures.
                Causes causes = api.call(FailureApi.CAUSES, pinned);
                if (causes.complete()) {
                    return new FailureCount(pinned, causes.total(), new Progress(causes.total(), causes.total(), null));
                }
            }
            return add(pinned, soFar, after -> api.call(FailureApi.COUNT, new CountRequest(pinned, after)));
        };
    }

    /** Makes the next call, which is given the place to go on from, and adds its count. */
    public static FailureCount add(
            Selection selection, @Nullable FailureCount soFar, Function<@Nullable String, Counted> call) {
        Counted part = call.apply(soFar == null ? null : soFar.progress.next());
        return new FailureCount(selection, (soFar == null ? 0 : soFar.count) + part.count(), part.progress());
    }
}
