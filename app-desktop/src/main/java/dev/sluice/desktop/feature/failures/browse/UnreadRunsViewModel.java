package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The held runs of the pipeline in view, whose rows may not have failed only because nobody has read them. */
public final class UnreadRunsViewModel extends ObservableState {
    private final Workspace workspace;
    private final QueryViewModel queries;
    private final Loader<List<Receipt>> runs;
    private @Nullable PipelineRef pipeline;
    /** The held run that was last shown. It is followed to its end. Volatile, as the loader reads it. */
    private volatile @Nullable String followed;

    public UnreadRunsViewModel(Workspace workspace, QueryViewModel queries) {
        this.workspace = workspace;
        this.queries = queries;
        runs = workspace.<List<Receipt>>polling(2).onValue(_ -> follow());
        // The followed run may have been deleted.
        runs.onError(_ -> followed = null);
        queries.onChange(query -> {
            PipelineRef next = query.pipeline();
            if (!Objects.equals(next, pipeline)) {
                pipeline = next;
                followed = null;
                runs.clear();
                if (next != null && workspace.rights().may(RunApi.LIST, next)) {
                    runs.load(() -> load(next));
                }
            }
            follow();
        });
    }

    /** Whether a file has rows left to read. */
    public boolean hasUnreadRows() {
        return all().stream().anyMatch(run -> !run.status().hasEnded());
    }

    /** Whether failures hold a run that a repair of the selection would resume. */
    public boolean isHeldWithin(Selection selection) {
        return all().stream()
                .filter(run -> run.status() == Status.HELD && run.hold() == Hold.FAILURES)
                .filter(run -> selection.runId() == null || selection.runId().equals(run.runId()))
                .anyMatch(run -> selection.file() == null
                        || List.of(run.file(), run.name()).contains(selection.file()));
    }

    /** Where the run stands, with the next step. While {@code replaying}, that is to wait. */
    public @Nullable Message message(FailureActions actions, boolean replaying) {
        Receipt run = all().stream()
                .filter(each -> each.runId().equals(followed))
                .findFirst()
                .orElse(null);
        if (run == null) {
            return null;
        }
        Runnable open = () -> workspace.navigator().go(Place.receipt(run.pipeline(), run.runId()));
        if (run.status() != Status.HELD) {
            boolean whole = run.status() == Status.SUCCEEDED || run.hasNothingLeftOpen();
            String state = run.status().isActive()
                    ? " is being read: " + Formats.count(run.read(), "row") + " so far."
                    : whole
                            ? " is read to its end: " + Formats.count(run.read(), "row") + ", and none is left to mend."
                            : " has ended after " + Formats.count(run.read(), "row") + ": " + run.describeFailures()
                                    + ".";
            Tone tone = run.status().isActive() ? Tone.INFO : whole ? Tone.SUCCESS : Tone.WARNING;
            return new Message(tone, run.name() + state, "Open the receipt", open);
        }
        long others =
                all().stream().filter(each -> each.status() == Status.HELD).count() - 1;
        String text = run.name()
                + (run.read() == 0
                        ? " is held, and its rows are unread."
                        : " is held after " + Formats.count(run.read(), "row") + ", and the rest is unread.")
                + (others == 0
                        ? ""
                        : " " + Formats.count(others, "more run") + (others == 1 ? " is" : " are") + " held.");
        if (run.hold() == Hold.FAILURES && run.phase() == null && !replaying) {
            if (run.open() == 0) {
                return new Message(Tone.WARNING, text, "Resume the run", () -> resume(run));
            }
            if (actions.mayRepair()) {
                return new Message(Tone.WARNING, text, "Repair and resume…", () -> actions.repair(scopeOf(run)));
            }
        }
        return new Message(Tone.WARNING, text, "Open the receipt", open);
    }

    private void resume(Receipt run) {
        workspace.perform(
                workspace.request(RunApi.RESUME, new RunApi.Restart(run.runId(), null)),
                "The run did not go on",
                _ -> runs.refresh());
    }

    private static ActionScope scopeOf(Receipt run) {
        return ActionScope.ofRun(Objects.requireNonNull(run.pipeline()), run.runId(), run.name());
    }

    private void follow() {
        String inView =
                queries.current().map(query -> query.selection().runId()).orElse("");
        all().stream()
                .filter(run -> run.status() == Status.HELD)
                .min(Comparator.comparing((Receipt run) -> !run.runId().equals(inView))
                        .thenComparing(run -> run.hold() != Hold.FAILURES))
                .ifPresent(run -> followed = run.runId());
        changed();
    }

    private List<Receipt> all() {
        return runs.value().orElse(List.of());
    }

    private List<Receipt> load(PipelineRef of) {
        var held = new RunApi.Query(of, null, Status.HELD, null, null, null, null);
        List<Receipt> found =
                new ArrayList<>(workspace.api().call(RunApi.LIST, held).runs());
        Optional.ofNullable(followed)
                .filter(id -> found.stream().noneMatch(run -> run.runId().equals(id)))
                .ifPresent(id -> found.add(workspace.api().call(RunApi.GET, new RunApi.OfRun(id))));
        return found;
    }
}
