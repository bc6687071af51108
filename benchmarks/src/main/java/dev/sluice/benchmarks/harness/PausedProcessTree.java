package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.ops.backup.PausedProcesses;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Pauses a process and its descendants until it is closed. Parents come first, so that none starts or collects a child meanwhile. */
public final class PausedProcessTree implements Closeable {
    private final Deque<PausedProcesses> levels = new ArrayDeque<>();

    public PausedProcessTree(ProcessHandle root) throws IOException, InterruptedException {
        List<ProcessHandle> level = List.of(root);
        while (!level.isEmpty()) {
            levels.push(
                    new PausedProcesses(level.stream().map(ProcessHandle::pid).toList()));
            level = level.stream().flatMap(ProcessHandle::children).toList();
        }
    }

    @Override
    public void close() throws IOException {
        while (!levels.isEmpty()) {
            levels.pop().close();
        }
    }
}
