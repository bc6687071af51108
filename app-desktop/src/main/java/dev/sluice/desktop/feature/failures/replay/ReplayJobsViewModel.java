package dev.sluice.desktop.feature.failures.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.repair.GoodRecordsSheet;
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

    final ObjectProperty<List<Job>> all = new SimpleObjectProperty<>(List.of());
    /** The job that the banner shows: the newest that is unfinished or has just ended. */
    final ObjectProperty<@Nullable Job> bannerJob = new SimpleObjectProperty<>();

    private final Workspace workspace;
    final Loader<List<Job>> jobs;
    private final BooleanSupplier screenShowing;
    private final ReplayJobTracker tracker;
    private final Submission action;
    /** For each job that has been seen under way, whether the user has yet to acknowledge its end. */
    private final Map<String, Boolean> undismissed = new HashMap<>();

    private @Nullable String address;
    private @Nullable PipelineRef pipeline;
    private int pages = 1;

    /** While {@code screenShowing} is false, a job that pauses or ends is announced in a notice. */
    public ReplayJobsViewModel(Workspace workspace, QueryViewModel queries, BooleanSupplier screenShowing) {
        this.screenShowing = screenShowing;
        this.workspace = workspace;
        action = new Submission(workspace);
        tracker = new ReplayJobTracker(workspace, this::pausedOrEnded);
        jobs = workspace.<List<Job>>polling(1).onValue(this::show);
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
        undismissed.put(job.id(), true);
        tracker.track(job);
        jobs.refresh();
    }

    void loadMore() {
        if (all.get().size() >= pages * PAGE) {
            pages++;
            jobs.update(request());
        }
    }

    void dismiss(Job job) {
        undismissed.put(job.id(), false);
        show(all.get());
    }

    void pause(Job job) {
        action.send(
                workspace.request(ReplayApi.PAUSE, new OfJob(job.id())), "The replay was not paused", this::started);
    }

    /** {@code ratePerSecond} is null for no limit. */
    void resume(Job job, @Nullable Integer ratePerSecond) {
        var request = new ReplayApi.Resume(job.id(), ratePerSecond == null ? 0 : ratePerSecond);
        action.send(workspace.request(ReplayApi.RESUME, request), "The replay was not resumed", this::started);
    }

    void cancel(Job job) {
        Callable<Job> request = workspace.request(ReplayApi.CANCEL, new OfJob(job.id()));
        String message = "What it has delivered stays delivered. That leaves "
                + Formats.count(job.selected() - job.done(), "record")
                + " unsent and open, for another replay to take.";
        Runnable stop = () -> action.send(request, "The replay was not cancelled", this::started);
        workspace.dialogs().confirmLoss("Stop this replay for good?", message, "Stop the replay", stop);
    }

    /** Only an ended job's repair can be saved. Otherwise the job and the pipeline would both run its steps. */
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
        JsonNode steps = Objects.requireNonNull(job.repair());
        if (needsApproval(job)) {
            var draft = new DraftApi.NewDraft(job.pipeline(), steps, null);
            action.send(workspace.request(DraftApi.CREATE, draft), "The draft was not saved", _ -> {
                dismissWithNotice(job, "The repair is saved as a draft, which waits for an admin.");
                workspace.requests().refresh();
            });
        } else {
            save(job, steps, false);
        }
    }

    private void save(Job job, JsonNode steps, boolean force) {
        action.send(
                workspace.request(ReplayApi.SAVE_REPAIR, new SavedRepair(job.pipeline(), steps, null, force)),
                saved -> dismissWithNotice(
                        job,
                        "The repair is in version " + saved.summary().version()
                                + " of the pipeline. New records get it too."),
                why -> {
                    if (!GoodRecordsSheet.openFor(why, workspace.dialogs(), () -> save(job, steps, true))) {
                        workspace.notices().failure("The repair was not saved", why);
                    }
                });
    }

    private void dismissWithNotice(Job job, String text) {
        dismiss(job);
        workspace.notices().success(text);
    }

    private void pausedOrEnded(Job job) {
        // For a single delivered record, a notice replaces the banner.
        if (job.status() == JobStatus.SUCCEEDED && job.selected() == 1 && job.delivered() == 1 && !canSaveRepair(job)) {
            dismissWithNotice(job, "The record was delivered, and its failure is resolved.");
        } else if (!job.pipeline().equals(pipeline) || !screenShowing.getAsBoolean()) {
            String text = job.pipeline().code() + ". " + ReplayJobLabels.headline(job) + ".";
            Runnable show = () -> workspace.navigator().go(Place.of(Section.FAILURES, job.pipeline()));
            workspace.notices().offer(ReplayJobLabels.tone(job), text, "Show", show);
        }
        workspace.requests().refresh();
    }

    private void show(List<Job> now) {
        all.set(now);
        now.stream().filter(job -> job.status().isActive()).forEach(job -> undismissed.putIfAbsent(job.id(), true));
        bannerJob.set(now.stream()
                .filter(job -> !job.status().hasEnded() || undismissed.getOrDefault(job.id(), false))
                .min(Comparator.comparing(job -> !job.status().isActive()))
                .orElse(null));
    }

    private Callable<List<Job>> request() {
        PipelineRef current = pipeline;
        int wanted = pages;
        return () -> {
            List<Job> found = new ArrayList<>();
            String after = null;
            for (int page = 0; current != null && page < wanted && (page == 0 || after != null); page++) {
                Jobs answer = workspace.api().call(ReplayApi.JOBS, new JobsRequest(current, after, PAGE));
                found.addAll(answer.jobs());
                after = answer.next();
            }
            return found;
        };
    }
}
