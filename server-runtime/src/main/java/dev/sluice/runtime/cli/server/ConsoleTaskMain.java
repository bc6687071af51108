package dev.sluice.runtime.cli.server;

import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.ConsoleLaunch.TaskUpdate;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.ErrorReporter;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.ops.demo.Demo;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The process that the console starts to run a task: start the runtime, or load the sample. It prints updates. */
@Command
public final class ConsoleTaskMain {
    private final Terminal terminal =
            new Terminal(System.getenv(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);

    @Mixin
    RuntimeOptions options;

    @Parameters
    ConsoleLaunch.Task task;

    private ConsoleTaskMain() {}

    public static void main(String[] arguments) {
        var self = new ConsoleTaskMain();
        try {
            new CommandLine(self).setExpandAtFiles(false).parseArgs(arguments);
            switch (self.task) {
                case START -> self.start();
                case SAMPLE -> self.loadSample();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            print(TaskUpdate.failed(ErrorReporter.message(e)));
            System.exit(Exit.FAILED);
        }
        System.exit(Exit.DONE);
    }

    private void start() throws InterruptedException {
        if (ForegroundRuntime.alreadyRunning(terminal).isPresent()) {
            print(TaskUpdate.done());
            return;
        }
        ForegroundRuntime.run(terminal, options, line -> print(TaskUpdate.progress(line)), runtime -> {
            print(TaskUpdate.done());
            runtime.awaitStop();
        });
    }

    private void loadSample() throws InterruptedException {
        var demo = new Demo(
                terminal.api(),
                RuntimeAddress.find(terminal.environment()).url(),
                terminal.remote() ? null : terminal.home(),
                line -> print(TaskUpdate.progress(line)));
        demo.load();
        print(TaskUpdate.done());
        demo.feed();
    }

    /** Uses {@code System.out}, which ignores a closed pipe: the runtime keeps running after the console has gone. */
    private static void print(TaskUpdate update) {
        System.out.writeBytes((Json.text(update) + "\n").getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }
}
