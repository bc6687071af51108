package dev.sluice.runtime.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Run the runtime and its services in the foreground, until Ctrl-C or `sluice stop`.",
        footer = "  sluice serve --port 5001")
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    RuntimeOptions options;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        return Foreground.run(terminal, options, runtime -> {
            runtime.awaitStop();
            return Exit.DONE;
        });
    }
}
