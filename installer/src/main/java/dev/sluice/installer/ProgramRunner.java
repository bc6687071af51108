package dev.sluice.installer;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs other programs in one folder, and keeps all that they print in one log. */
record ProgramRunner(Path folder, Path log) {
    static Path ofJdk(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    ProgramRunner in(Path other) {
        return new ProgramRunner(other, log);
    }

    ProcessBuilder command(Object... words) {
        return new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toArray(String[]::new))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    void run(Object... words) throws InterruptedException {
        run(command(words));
    }

    void run(ProcessBuilder command) throws InterruptedException {
        await(start(command), command.command().getFirst());
    }

    Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw new SetupException(
                    "Packaging needs " + command.command().getFirst() + ", which could not be started. Install it.", e);
        }
    }

    void await(Process process, String name) throws InterruptedException {
        if (process.waitFor() != 0) {
            throw failure(name);
        }
    }

    SetupException failure(String name) {
        return new SetupException(name + " failed; " + log + " has the details.");
    }
}
