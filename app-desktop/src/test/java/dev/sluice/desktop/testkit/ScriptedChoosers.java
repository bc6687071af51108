package dev.sluice.desktop.testkit;

import dev.sluice.desktop.ui.FileChoosers;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Stands in for the system's file dialogs, which no robot can reach: each one answers with what was queued for it. */
public final class ScriptedChoosers implements FileChoosers {
    private final Queue<List<Path>> answers = new ConcurrentLinkedQueue<>();

    /** No paths means that the user cancels. */
    public void answerWith(Path... paths) {
        answers.add(List.of(paths));
    }

    @Override
    public List<Path> openFiles(String title) {
        return Objects.requireNonNull(answers.poll(), "No answer is queued for the chooser: " + title);
    }

    @Override
    public Optional<Path> openFolder(String title) {
        return openFiles(title).stream().findFirst();
    }

    @Override
    public Optional<Path> saveAs(String title, String suggestedName) {
        return openFiles(title).stream().findFirst();
    }
}
