package dev.sluice.desktop.boot;

import dev.sluice.desktop.shell.local.CommandRunner;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.ConsoleLaunch.TaskUpdate;
import dev.sluice.domain.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.application.Platform;

/** Runs each errand as a process, with the command that {@code sluice} gave. */
public final class ProcessCommandRunner implements CommandRunner {
    private static final System.Logger LOG = System.getLogger(ProcessCommandRunner.class.getName());

    private final List<String> command;
    private final Map<String, String> environment;

    public ProcessCommandRunner(List<String> command, Map<String, String> environment) {
        this.command = command;
        this.environment = environment;
    }

    @Override
    public BackgroundExecutor.Cancellable run(ConsoleLaunch.Task errand, Consumer<TaskUpdate> listener) {
        var builder = new ProcessBuilder(new ArrayList<>(command)).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().add(errand.name());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            listen(process.inputReader(StandardCharsets.UTF_8), listener);
            return process::destroy;
        } catch (IOException e) {
            listener.accept(TaskUpdate.failed(
                    "Sluice has been moved or upgraded since this window opened. Close it and open Sluice again."));
            return BackgroundExecutor.Cancellable.NONE;
        }
    }

    /** Passes on the notes up to the last, and makes one up if their writer dies first. */
    static void listen(BufferedReader notes, Consumer<TaskUpdate> listener) {
        Consumer<TaskUpdate> tell = note -> Platform.runLater(() -> listener.accept(note));
        Thread.ofPlatform().daemon().name("errand").start(() -> {
            boolean ended = false;
            try (notes) {
                for (String line = notes.readLine(); line != null; line = notes.readLine()) {
                    if (!line.startsWith("{")) {
                        LOG.log(Level.INFO, line);
                    } else if (!ended) {
                        TaskUpdate note = Json.MAPPER.readValue(line, TaskUpdate.class);
                        ended = note.kind() != TaskUpdate.Kind.PROGRESS;
                        tell.accept(note);
                    }
                }
            } catch (IOException e) {
                LOG.log(Level.WARNING, "Lost touch with an errand", e);
            }
            if (!ended) {
                tell.accept(TaskUpdate.failed("Its process was ended before it had finished."));
            }
        });
    }
}
