package dev.sluice.benchmarks.faults;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Holds a process with SIGSTOP until it is closed, or until this JVM goes away, however that happens. */
final class SuspendedProcess implements AutoCloseable {
    /** The read returns when this JVM's end of the pipe closes. Ctrl-C reaches the shell too, which must outlive it. */
    private static final String SCRIPT =
            "trap '' INT TERM; kill -STOP \"$1\" && echo && { read -r _; kill -CONT \"$1\"; }";

    private final Process shell;

    /** Returns when the signal has been sent. */
    SuspendedProcess(ProcessHandle process) throws IOException {
        shell = new ProcessBuilder("/bin/sh", "-c", SCRIPT, "freeze", String.valueOf(process.pid())).start();
        if (shell.getInputStream().read() < 0) {
            throw new IllegalStateException("Process " + process.pid() + " ended before it could be frozen.");
        }
    }

    @Override
    public void close() {
        try {
            shell.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        shell.onExit().join();
    }
}
