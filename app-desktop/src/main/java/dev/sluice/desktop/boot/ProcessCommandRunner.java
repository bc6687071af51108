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

/** Runs each command as a child process, using the command line that {@code sluice} passed to the console. */
public final class ProcessCommandRunner implements CommandRunner {
    private static final System.Logger LOG = System.getLogger(ProcessCommandRunner.class.getName());

    private final List<String> command;
    private final Map<String, String> environment;

    public ProcessCommandRunner(List<String> command, Map<String, String> environment) {
        this.command = command;
        this.environment = environment;
    }

    @Override
    public BackgroundExecutor.Cancellable run(ConsoleLaunch.Task task, Consumer<TaskUpdate> listener) {
        var builder = new ProcessBuilder(new ArrayList<>(command)).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().add(task.name());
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

    /** Passes each progress line to the listener, and reports a failure if the process ends without a final line. */
    static void listen(BufferedReader output, Consumer<TaskUpdate> listener) {
        Consumer<TaskUpdate> report = update -> Platform.runLater(() -> listener.accept(update));
        Thread.ofPlatform().daemon().name("command-output").start(() -> {
            boolean ended = false;
            try (output) {
                for (String line = output.readLine(); line != null; line = output.readLine()) {
                    if (!line.startsWith("{")) {
                        LOG.log(Level.INFO, line);
                    } else if (!ended) {
                        TaskUpdate update = Json.MAPPER.readValue(line, TaskUpdate.class);
                        ended = update.kind() != TaskUpdate.Kind.PROGRESS;
                        report.accept(update);
                    }
                }
            } catch (IOException e) {
                LOG.log(Level.WARNING, "Could not read the output of a command", e);
            }
            if (!ended) {
                report.accept(TaskUpdate.failed("Its process was ended before it had finished."));
            }
        });
    }
}
