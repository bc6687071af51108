package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.client.AdminApi;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Decides whether closing the window must first ask if the home's runtime should keep running. */
public final class QuitViewModel {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** Null while nothing is asked. The view sets it to null when its dialog closes. */
    final ObjectProperty<@Nullable Question> question = new SimpleObjectProperty<>();

    private final LocalRuntime runtime;
    private final Workspace workspace;
    private final Runnable closeWindow;
    private final Loader<List<String>> runtimeWork;
    private List<String> consoleWork = List.of();
    private boolean stopWanted;

    /** The lists describe unfinished work, a line for each kind. */
    record Question(List<String> runtimeWork, List<String> consoleWork, boolean stopWanted) {}

    public QuitViewModel(LocalRuntime runtime, Workspace workspace, Runnable closeWindow) {
        this.runtime = runtime;
        this.workspace = workspace;
        this.closeWindow = closeWindow;
        runtimeWork = workspace.<List<String>>loader().withTimeout(TIMEOUT).onValue(this::closeOrAsk);
        // A runtime that does not answer must not hold the window open. It is left running.
        runtimeWork.onError(_ -> closeOrAsk(List.of()));
    }

    /** For a console that has no runtime to stop. {@code unfinished} describes what closing would interrupt. */
    public static void closeConsoleAlone(Dialogs dialogs, List<String> unfinished, Runnable closeWindow) {
        String lost = String.join("\n\n", unfinished);
        dialogs.confirmLossIf(!unfinished.isEmpty(), "Close the console?", lost, "Close anyway", closeWindow);
    }

    /** Closes the window at once if nothing is unfinished there or in the runtime, and no stop is wanted. */
    public void begin(List<String> unfinished, boolean stop) {
        consoleWork = unfinished;
        stopWanted = stop;
        if (question.get() != null) {
            return;
        }
        switch (runtime.state()) {
            case READY -> runtimeWork.load(() -> describeWork(workspace.api()));
            case STARTING_OR_STOPPING -> closeOrAsk(List.of("Sluice is starting"));
            case ABSENT -> closeConsoleAlone(workspace.dialogs(), unfinished, closeWindow);
        }
    }

    void keepRunning() {
        closeWindow.run();
    }

    void stopRuntime() {
        runtime.stop();
        closeWindow.run();
    }

    private void closeOrAsk(List<String> inRuntime) {
        runtimeWork.clear();
        if (inRuntime.isEmpty() && consoleWork.isEmpty() && !stopWanted) {
            closeWindow.run();
        } else {
            question.set(new Question(inRuntime, consoleWork, stopWanted));
        }
    }

    /** Leaves out paused pipelines, whose work would not move in any case. */
    private static List<String> describeWork(AdminApi api) {
        OverviewApi.Backlog backlog = api.call(OverviewApi.FIGURES, new OverviewApi.Query(null)).pipelines().stream()
                .filter(pipeline -> !pipeline.summary().paused())
                .map(OverviewApi.PipelineFigures::backlog)
                .reduce(OverviewApi.Backlog.NONE, OverviewApi.Backlog::plus);
        long replays = api.call(ReplayApi.JOBS, new ReplayApi.JobsRequest(null, null, null)).jobs().stream()
                .filter(job -> job.status().isActive())
                .count();
        return Stream.of(
                        line(backlog.runs(), "file run", " under way"),
                        line(replays, "replay", " under way"),
                        line(backlog.events(), "event", " waiting for delivery"))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> line(long count, String noun, String state) {
        return count == 0 ? Optional.empty() : Optional.of(Formats.count(count, noun) + state);
    }
}
