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

/** The process in which the console has the home's runtime started, or the sample loaded. It prints only notes. */
@Command
public final class ConsoleTaskMain {
    private final Terminal terminal =
            new Terminal(System.getenv(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);

    @Mixin
    RuntimeOptions options;

    @Parameters
    ConsoleLaunch.Task errand;

    private ConsoleTaskMain() {}

    public static void main(String[] arguments) {
        var self = new ConsoleTaskMain();
        try {
            new CommandLine(self).setExpandAtFiles(false).parseArgs(arguments);
            switch (self.errand) {
                case START -> self.start();
                case SAMPLE -> self.loadSample();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            tell(TaskUpdate.failed(ErrorReporter.message(e)));
            System.exit(Exit.FAILED);
        }
        System.exit(Exit.DONE);
    }

    private void start() throws InterruptedException {
        if (ForegroundRuntime.alreadyRunning(terminal).isPresent()) {
            tell(TaskUpdate.done());
            return;
        }
        ForegroundRuntime.run(terminal, options, line -> tell(TaskUpdate.progress(line)), runtime -> {
            tell(TaskUpdate.done());
            runtime.awaitStop();
        });
    }

    private void loadSample() throws InterruptedException {
        var demo = new Demo(
                terminal.api(),
                RuntimeAddress.find(terminal.environment()).url(),
                line -> tell(TaskUpdate.progress(line)));
        demo.load();
        tell(TaskUpdate.done());
        demo.feed();
    }

    /** The runtime outlives the console, and {@code System.out} does not mind that nobody reads any more. */
    private static void tell(TaskUpdate note) {
        System.out.writeBytes((Json.text(note) + "\n").getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }
}
