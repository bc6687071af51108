package dev.sluice.desktop.feature.failures.replay;

import dev.sluice.desktop.ui.Activity;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.OfJob;
import dev.sluice.domain.client.AdminApi;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Follows the jobs that this console has set going, on whatever screen the user is, for the status bar. */
final class JobWatch {
    private final AdminApi api;
    private final Activity activity;
    private final Loader<List<Job>> loader;
    private final Consumer<Job> onRest;
    private final Set<String> moving = new LinkedHashSet<>();

    /** {@code onRest} hears of each job once, when it pauses or ends. */
    JobWatch(Workspace workspace, Consumer<Job> onRest) {
        this.api = workspace.api();
        this.activity = workspace.activity();
        this.onRest = onRest;
        var neverHidden = new Requests(workspace.requests().background());
        neverHidden.setAwake(true);
        loader = neverHidden.<List<Job>>loader().every(Duration.ofMillis(700)).onValue(this::report);
        // A job goes when its pipeline is deleted.
        loader.trouble().addListener((_, _, why) -> {
            if (why != null && why.is(ErrorCode.NOT_FOUND)) {
                moving.clear();
                ask();
            }
        });
    }

    void follow(Job job) {
        moving.add(job.id());
        ask();
    }

    private void ask() {
        List<String> ids = List.copyOf(moving);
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
        List<Job> resting =
                jobs.stream().filter(job -> !job.status().isMoving()).toList();
        if (!resting.isEmpty()) {
            resting.forEach(job -> moving.remove(job.id()));
            ask();
            resting.forEach(onRest);
        }
    }
}
