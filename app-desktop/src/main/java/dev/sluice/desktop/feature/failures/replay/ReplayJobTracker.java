package dev.sluice.desktop.feature.failures.replay;

import dev.sluice.desktop.ui.StatusBarActivity;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.OfJob;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Polls the jobs that this console started, on every screen, and reports their progress in the status bar. */
final class ReplayJobTracker {
    private final AdminApi api;
    private final StatusBarActivity activity;
    private final Loader<List<Job>> loader;
    private final Consumer<Job> onPausedOrEnded;
    private final Set<String> runningIds = new LinkedHashSet<>();

    /** {@code onPausedOrEnded} is called once for each job, when it pauses or ends. */
    ReplayJobTracker(Workspace workspace, Consumer<Job> onPausedOrEnded) {
        this.api = workspace.api();
        this.activity = workspace.activity();
        this.onPausedOrEnded = onPausedOrEnded;
        var alwaysActive = new Requests(workspace.background());
        alwaysActive.setActive(true);
        loader = alwaysActive.<List<Job>>loader().every(Duration.ofMillis(700)).onValue(this::report);
        // A job is deleted with its pipeline.
        loader.onError(why -> {
            if (why.is(ErrorCode.NOT_FOUND)) {
                runningIds.clear();
                poll();
            }
        });
    }

    void track(Job job) {
        runningIds.add(job.id());
        poll();
    }

    private void poll() {
        List<String> ids = List.copyOf(runningIds);
        if (ids.isEmpty()) {
            loader.clear();
            activity.clear();
        } else {
            loader.update(() -> ids.stream()
                    .map(id -> api.call(ReplayApi.JOB, new OfJob(id)))
                    .toList());
        }
    }

    private void report(List<Job> jobs) {
        long selected = jobs.stream().mapToLong(Job::selected).sum();
        long done = jobs.stream().mapToLong(Job::done).sum();
        activity.report("Replaying " + Formats.count(selected, "record"), (double) done / Math.max(1, selected));
        List<Job> stopped =
                jobs.stream().filter(job -> !job.status().isActive()).toList();
        if (!stopped.isEmpty()) {
            stopped.forEach(job -> runningIds.remove(job.id()));
            poll();
            stopped.forEach(onPausedOrEnded);
        }
    }
}
