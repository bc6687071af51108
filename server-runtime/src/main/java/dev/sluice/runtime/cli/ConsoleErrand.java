package dev.sluice.runtime.cli;

import dev.sluice.domain.home.Launch;
import dev.sluice.domain.home.Launch.Note;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.demo.Demo;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The process in which the console has the home's runtime started, or the sample loaded. It prints only notes. */
@Command
public final class ConsoleErrand {
    private final Terminal terminal =
            new Terminal(System.getenv(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);

    @Mixin
    RuntimeOptions options;

    @Parameters
    Launch.Errand errand;

    private ConsoleErrand() {}

    public static void main(String[] arguments) {
        var self = new ConsoleErrand();
        try {
            new CommandLine(self).setExpandAtFiles(false).parseArgs(arguments);
            switch (self.errand) {
                case START -> self.start();
                case SAMPLE -> self.loadSample();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            tell(Note.failed(Faults.message(e)));
            System.exit(Exit.FAILED);
        }
        System.exit(Exit.DONE);
    }

    private void start() throws InterruptedException {
        if (Foreground.alreadyRunning(terminal).isPresent()) {
            tell(Note.done());
            return;
        }
        Foreground.run(terminal, options, line -> tell(Note.progress(line)), runtime -> {
            tell(Note.done());
            runtime.awaitStop();
            return Exit.DONE;
        });
    }

    private void loadSample() throws InterruptedException {
        var demo = new Demo(
                terminal.api(), RuntimeAddress.find(terminal.environment()).url(), line -> tell(Note.progress(line)));
        demo.load();
        tell(Note.done());
        demo.feed();
    }

    /** The runtime outlives the console, and {@code System.out} does not mind that nobody reads any more. */
    private static void tell(Note note) {
        System.out.writeBytes((Json.text(note) + "\n").getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }
}
