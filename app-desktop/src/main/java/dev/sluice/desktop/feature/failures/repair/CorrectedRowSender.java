package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.failure.Selection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays corrected records one after another, and stops at the first that does not go through. */
final class CorrectedRowSender extends ObservableState {
    private static final Duration POLL = Duration.ofMillis(150);

    private final Workspace workspace;
    private final Selection pipeline;
    private final Queue<ReplayApi.NewReplay> waiting = new ArrayDeque<>();
    private Consumer<String> onSent = _ -> {};
    private Runnable onDone = () -> {};
    private Cancellable call = Cancellable.NONE;
    private @Nullable Message error;

    CorrectedRowSender(Workspace workspace, Selection scope) {
        this.workspace = workspace;
        pipeline = Selection.of(scope.pipeline());
    }

    /** {@code records} are by their failures' ids, and {@code onSent} gets the id of each that goes through. */
    void send(Map<String, ObjectNode> records, ArrayNode repair, Consumer<String> onSent, Runnable onDone) {
        this.onSent = onSent;
        this.onDone = onDone;
        error = null;
        records.forEach((failureId, record) -> waiting.add(new ReplayApi.NewReplay(
                pipeline.withIds(List.of(failureId)),
                repair.isEmpty() ? null : repair,
                new ReplayApi.Edit(record, null),
                null,
                null)));
        sendNext();
    }

    boolean isSending() {
        return !waiting.isEmpty();
    }

    @Nullable
    Message error() {
        return error;
    }

    void close() {
        call.cancel();
    }

    private void sendNext() {
        if (waiting.isEmpty()) {
            onDone.run();
        } else {
            follow(workspace.request(ReplayApi.START, waiting.element()));
        }
        changed();
    }

    private void follow(Callable<Job> request) {
        call = workspace.background().run(request, this::reached, why -> stop(why.message()));
    }

    private void reached(Job job) {
        if (job.status().isActive()) {
            call = workspace
                    .background()
                    .after(POLL, () -> follow(workspace.request(ReplayApi.JOB, new ReplayApi.OfJob(job.id()))));
        } else if (job.status() == JobStatus.SUCCEEDED && job.delivered() + job.filtered() > 0) {
            onSent.accept(
                    Objects.requireNonNull(waiting.remove().selection().ids()).getFirst());
            sendNext();
        } else {
            call = workspace
                    .background()
                    .run(
                            workspace.request(ReplayApi.RECORDS, new ReplayApi.RecordsRequest(job.id(), null, null, 1)),
                            found -> stop(found.records().stream()
                                    .map(ReplayApi.ReplayedRecord::reason)
                                    .filter(Objects::nonNull)
                                    .findFirst()
                                    .orElse(Objects.requireNonNullElse(
                                            job.reason(), "Its failure is no longer open."))),
                            why -> stop(why.message()));
        }
    }

    private void stop(String reason) {
        waiting.clear();
        error = Message.error("A corrected row did not go through. Correct it, or take it back. " + reason);
        changed();
    }
}
