package dev.sluice.desktop.boot;

import dev.sluice.desktop.shell.local.Errands;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.domain.home.Launch;
import dev.sluice.domain.home.Launch.Note;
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
public final class ErrandProcesses implements Errands {
    private static final System.Logger LOG = System.getLogger(ErrandProcesses.class.getName());

    private final List<String> command;
    private final Map<String, String> environment;

    public ErrandProcesses(List<String> command, Map<String, String> environment) {
        this.command = command;
        this.environment = environment;
    }

    @Override
    public Background.Job run(Launch.Errand errand, Consumer<Note> listener) {
        var builder = new ProcessBuilder(new ArrayList<>(command)).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().add(errand.name());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            listen(process.inputReader(StandardCharsets.UTF_8), listener);
            return process::destroy;
        } catch (IOException e) {
            listener.accept(Note.failed(
                    "Sluice has been moved or upgraded since this window opened. Close it and open Sluice again."));
            return Background.Job.NONE;
        }
    }

    /** Passes on the notes up to the last, and makes one up if their writer dies first. */
    static void listen(BufferedReader notes, Consumer<Note> listener) {
        Consumer<Note> tell = note -> Platform.runLater(() -> listener.accept(note));
        Thread.ofPlatform().daemon().name("errand").start(() -> {
            boolean ended = false;
            try (notes) {
                for (String line = notes.readLine(); line != null; line = notes.readLine()) {
                    if (!line.startsWith("{")) {
                        LOG.log(Level.INFO, line);
                    } else if (!ended) {
                        Note note = Json.MAPPER.readValue(line, Note.class);
                        ended = note.kind() != Note.Kind.PROGRESS;
                        tell.accept(note);
                    }
                }
            } catch (IOException e) {
                LOG.log(Level.WARNING, "Lost touch with an errand", e);
            }
            if (!ended) {
                tell.accept(Note.failed("Its process was ended before it had finished."));
            }
        });
    }
}
