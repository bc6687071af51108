package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.client.AdminApi;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks, when the window closes with work under way, whether the home's runtime should keep running. */
public final class QuitDialog {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final LocalRuntime runtime;
    private final Workspace shell;
    private final Runnable close;
    private final Loader<List<String>> work;
    private List<String> unfinished = List.of();
    private boolean stopWanted;
    private @Nullable Sheet asking;

    public QuitDialog(LocalRuntime runtime, Workspace shell, Runnable close) {
        this.runtime = runtime;
        this.shell = shell;
        this.close = close;
        work = shell.requests().<List<String>>loader().withTimeout(PATIENCE).onValue(this::decide);
        // A runtime that does not answer must not hold the window open. It is left running.
        work.error().addListener((_, _, trouble) -> {
            if (trouble != null) {
                decide(List.of());
            }
        });
    }

    /** {@code inWindow} says what closing would interrupt in the console itself. With nothing at all, it closes. */
    public void begin(List<String> inWindow, boolean stop) {
        unfinished = inWindow;
        stopWanted = stop;
        if (asking != null) {
            return;
        }
        switch (runtime.state()) {
            case READY -> work.load(() -> underWay(shell.api()));
            case STARTING_OR_STOPPING -> decide(List.of("Sluice is starting"));
            case ABSENT -> {
                if (inWindow.isEmpty()) {
                    close.run();
                } else {
                    shell.dialogs()
                            .confirmLoss("Close the console?", String.join("\n\n", inWindow), "Close anyway", close);
                }
            }
        }
    }

    private void decide(List<String> inRuntime) {
        work.clear();
        if (inRuntime.isEmpty() && unfinished.isEmpty() && !stopWanted) {
            close.run();
            return;
        }
        var lines = new VBox(8);
        inRuntime.forEach(line -> lines.getChildren().add(Labels.toned(Tone.INFO, line)));
        unfinished.forEach(line -> lines.getChildren().add(Labels.paragraph(line)));
        lines.getChildren()
                .add(Labels.paragraph(
                        "Left running, Sluice finishes its work and goes on taking events and files. Stopped, it takes"
                                + " none, loses nothing, and resumes when you next open it.",
                        "muted"));
        Runnable stop = () -> {
            runtime.stop();
            close.run();
        };
        Sheet sheet = stopWanted
                ? new Sheet("Stop Sluice?", lines, Buttons.primary("Stop Sluice", stop))
                : new Sheet(
                        "Keep Sluice running?",
                        lines,
                        Buttons.plain("Stop Sluice", stop),
                        Buttons.primary("Keep running", close));
        sheet.whenClosed(() -> asking = null);
        asking = sheet;
        shell.dialogs().open(sheet);
    }

    /** What waits in a paused pipeline would not move in any case. */
    private static List<String> underWay(AdminApi api) {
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
