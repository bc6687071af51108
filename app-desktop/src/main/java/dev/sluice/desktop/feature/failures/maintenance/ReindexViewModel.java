package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.ProgressMessage;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Reindexed;
import dev.sluice.domain.api.FailureApi.UnreadableObject;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rebuilds the index from the failure bucket, and reports what it found. */
public final class ReindexViewModel {
    private static final int LISTED_OBJECTS = 1000;

    /** The sum of the pages so far. Only the first unreadable objects are kept, but all are counted. */
    record ReindexReport(
            long read,
            long added,
            long removed,
            long unreadable,
            List<UnreadableObject> listed,
            @Nullable String next) {
        static final ReindexReport NONE = new ReindexReport(0, 0, 0, 0, List.of(), null);

        ReindexReport plus(Reindexed part) {
            return new ReindexReport(
                    read + part.read(),
                    added + part.added(),
                    removed + part.removed(),
                    unreadable + part.unreadable().size(),
                    Stream.concat(listed.stream(), part.unreadable().stream())
                            .limit(LISTED_OBJECTS)
                            .toList(),
                    part.next());
        }
    }

    final PagedTask<ReindexReport> task;
    private final Workspace workspace;

    public ReindexViewModel(Workspace workspace) {
        this.workspace = workspace;
        task = new PagedTask<>(workspace.background(), report -> report.next() == null);
    }

    public boolean isRunning() {
        return task.isRunning();
    }

    void start() {
        task.start(soFar -> {
            ReindexReport before = Objects.requireNonNullElse(soFar, ReindexReport.NONE);
            return before.plus(workspace.api().call(FailureApi.REINDEX, new FailureApi.Reindex(before.next())));
        });
    }

    @Nullable
    ProgressMessage progress() {
        return isRunning() ? new ProgressMessage("Reading the bucket…", -1) : null;
    }

    @Nullable
    Message message() {
        return task.result()
                .map(report -> report.unreadable() == 0
                        ? new Message(Tone.SUCCESS, "The index matches the bucket.")
                        : new Message(
                                Tone.WARNING,
                                "The index is rebuilt, without " + Formats.count(report.unreadable(), "object")
                                        + " that could not be read."))
                .or(() -> task.errorMessage(""))
                .orElse(null);
    }

    void close() {
        task.reset();
        workspace.requests().refresh();
    }
}
