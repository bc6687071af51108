package dev.sluice.desktop.feature.failures.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.Jobs;
import dev.sluice.domain.api.ReplayApi.JobsRequest;
import dev.sluice.domain.api.ReplayApi.OfJob;
import dev.sluice.domain.api.ReplayApi.SavedRepair;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The replay jobs of the pipeline in view, and what the user can do with one. */
public final class ReplayJobsViewModel {
    private static final int PAGE = 100;

    private final Workspace workspace;
    private final Loader<List<Job>> jobs;
    private final BooleanSupplier inView;
    private final ReplayJobTracker tracker;
    private final AsyncAction action;
    private final ObjectProperty<List<Job>> all = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<@Nullable Job> bannerJob = new SimpleObjectProperty<>();
    /** For each job that has been seen under way, whether the user has yet to acknowledge its end. */
    private final Map<String, Boolean> unread = new HashMap<>();

    private @Nullable String address;
    private @Nullable PipelineRef pipeline;
    private int pages = 1;

    /** While {@code inView} is false, a job that pauses or ends is announced in a notice. */
    public ReplayJobsViewModel(Workspace workspace, QueryViewModel queries, BooleanSupplier inView) {
        this.inView = inView;
        this.workspace = workspace;
        action = workspace.requests().action();
        tracker = new ReplayJobTracker(workspace, this::pausedOrEnded);
        jobs = workspace
                .requests()
                .<List<Job>>loader()
                .every(Duration.ofSeconds(1))
                .onValue(this::show);
        queries.onChange(query -> {
            if (!query.address().equals(address)) {
                address = query.address();
                pipeline = query.pipeline();
                pages = 1;
                show(List.of());
                jobs.load(request());
            }
        });
    }

    /** How many jobs are running or paused. */
    public ObservableValue<Long> unfinished() {
        return all.map(
                now -> now.stream().filter(job -> !job.status().hasEnded()).count());
    }

    public void started(Job job) {
        unread.put(job.id(), true);
        tracker.track(job);
        jobs.refresh();
    }

    Loader<List<Job>> loader() {
        return jobs;
    }

    ObservableValue<List<Job>> all() {
        return all;
    }

    /** The job that the user should have in view while they work: the newest that is unfinished or has just ended. */
    ObservableValue<@Nullable Job> bannerJob() {
        return bannerJob;
    }

    void loadMore() {
        if (all.get().size() >= pages * PAGE) {
            pages++;
            jobs.update(request());
        }
    }

    void dismiss(Job job) {
        unread.put(job.id(), false);
        show(all.get());
    }

    void pause(Job job) {
        change("The replay was not paused", () -> workspace.api().call(ReplayApi.PAUSE, new OfJob(job.id())));
    }

    /** {@code ratePerSecond} is null for no limit. */
    void resume(Job job, @Nullable Integer ratePerSecond) {
        var request = new ReplayApi.Resume(job.id(), ratePerSecond == null ? 0 : ratePerSecond);
        change("The replay was not resumed", () -> workspace.api().call(ReplayApi.RESUME, request));
    }

    void cancel(Job job) {
        workspace
                .dialogs()
                .confirmLoss(
                        "Stop this replay for good?",
                        "What it has delivered stays delivered. That leaves "
                                + Formats.count(job.selected() - job.done(), "record")
                                + " unsent and open, for another replay to take.",
                        "Stop the replay",
                        () -> change(
                                "The replay was not cancelled",
                                () -> workspace.api().call(ReplayApi.CANCEL, new OfJob(job.id()))));
    }

    /** A job that may yet go on would run a saved repair twice: once as its own, and once as the pipeline's. */
    boolean canSaveRepair(Job job) {
        JsonNode repair = job.repair();
        return job.status().hasEnded()
                && repair != null
                && !repair.isEmpty()
                && workspace.rights().may(DraftApi.CREATE, job.pipeline());
    }

    boolean needsApproval(Job job) {
        return !workspace.rights().may(ReplayApi.SAVE_REPAIR, job.pipeline());
    }

    void saveRepair(Job job) {
        if (needsApproval(job)) {
            saveDraft(job);
            return;
        }
        var request = new SavedRepair(job.pipeline(), Objects.requireNonNull(job.repair()), null);
        action.run(
                () -> workspace.api().call(ReplayApi.SAVE_REPAIR, request),
                saved -> {
                    dismiss(job);
                    workspace
                            .notices()
                            .success("The repair is in version "
                                    + saved.summary().version() + " of the pipeline. New records get it too.");
                },
                why -> workspace.notices().failure("The repair was not saved", why));
    }

    private void saveDraft(Job job) {
        var request = new DraftApi.NewDraft(job.pipeline(), Objects.requireNonNull(job.repair()), null);
        action.run(
                () -> workspace.api().call(DraftApi.CREATE, request),
                _ -> {
                    dismiss(job);
                    workspace.notices().success("The repair is saved as a draft, which waits for an admin.");
                    workspace.requests().refresh();
                },
                why -> workspace.notices().failure("The draft was not saved", why));
    }

    private void change(String ifRefused, Callable<Job> call) {
        action.run(call, this::started, why -> workspace.notices().failure(ifRefused, why));
    }

    private void pausedOrEnded(Job job) {
        // One record that simply went through needs no more than a word.
        if (job.status() == JobStatus.SUCCEEDED && job.selected() == 1 && job.delivered() == 1 && !canSaveRepair(job)) {
            dismiss(job);
            workspace.notices().success("The record was delivered, and its failure is resolved.");
        } else if (!job.pipeline().equals(pipeline) || !inView.getAsBoolean()) {
            workspace
                    .notices()
                    .offer(
                            ReplayJobLabels.tone(job),
                            job.pipeline().code() + ". " + ReplayJobLabels.headline(job) + ".",
                            "Show",
                            () -> workspace.navigator().go(Place.of(Section.FAILURES, job.pipeline())));
        }
        workspace.requests().refresh();
    }

    private void show(List<Job> now) {
        all.set(now);
        now.stream().filter(job -> job.status().isActive()).forEach(job -> unread.putIfAbsent(job.id(), true));
        bannerJob.set(now.stream()
                .filter(job -> !job.status().hasEnded() || unread.getOrDefault(job.id(), false))
                .min(Comparator.comparing(job -> !job.status().isActive()))
                .orElse(null));
    }

    private Callable<List<Job>> request() {
        PipelineRef of = pipeline;
        int wanted = pages;
        return () -> {
            List<Job> found = new ArrayList<>();
            String after = null;
            for (int page = 0; of != null && page < wanted && (page == 0 || after != null); page++) {
                Jobs part = workspace.api().call(ReplayApi.JOBS, new JobsRequest(of, after, PAGE));
                found.addAll(part.jobs());
                after = part.next();
            }
            return found;
        };
    }
}
