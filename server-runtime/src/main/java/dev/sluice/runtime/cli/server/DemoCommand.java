package dev.sluice.runtime.cli.server;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.ops.demo.Demo;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "demo",
        description = {
            "Send sample files and events through a sample project, and open the console.",
            "While it is open, sample trades keep coming for five minutes.",
            "With no display, prints what became of them and stops what it started."
        },
        footer = "  sluice demo")
public final class DemoCommand extends SluiceCommand {

    @Mixin
    RuntimeOptions options;

    @Override
    protected void run() throws InterruptedException {
        Optional<String> noConsole = ConsoleProcess.unavailableReason(terminal());
        Optional<RuntimeAddress> running = ForegroundRuntime.alreadyRunning(terminal());
        if (running.isPresent()) {
            Demo.Report report = load(running.get());
            noConsole.ifPresent(why -> say("\n" + why + next(report, "See the failed records with:")));
            if (noConsole.isPresent()) {
                return;
            }
            Thread feed = startFeed(running.get());
            try {
                if (!ConsoleProcess.openOnOverview(terminal(), options).awaitClose()) {
                    feed.join();
                }
            } finally {
                feed.interrupt();
                feed.join();
            }
            return;
        }
        ForegroundRuntime.run(terminal(), options, runtime -> {
            Demo.Report report = load(runtime.address());
            if (noConsole.isPresent()) {
                say("\n" + noConsole.get() + " Sluice stops now and keeps its data."
                        + next(report, "To see the failed records, start it with `sluice serve` and run:"));
            } else {
                runtime.onSignal(startFeed(runtime.address())::interrupt);
                ConsoleProcess console = ConsoleProcess.openOnOverview(terminal(), options);
                runtime.onSignal(console::onSignal);
                console.reportWhenClosed();
                runtime.awaitStop();
            }
        });
    }

    private Thread startFeed(RuntimeAddress address) {
        return Thread.ofVirtual().name("demo-feed").start(() -> {
            try (SluiceClient api = address.connect()) {
                demo(api, address).feed();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ApiException e) {
                say("The live trades have stopped. " + e.getMessage());
            }
        });
    }

    private Demo.Report load(RuntimeAddress address) throws InterruptedException {
        try (SluiceClient api = address.connect()) {
            Demo.Report report = demo(api, address).load();
            out().println();
            table(
                    List.of("FILE", "STATUS", "READ", "DELIVERED", "FILTERED", "FAILED"),
                    report.receipts(),
                    run -> List.of(
                            run.file(),
                            run.status().code(),
                            run.read(),
                            run.delivered(),
                            run.filtered(),
                            run.failed()));
            out().println();
            table(
                    List.of("PIPELINE", "OPEN FAILURES", "CAUSE"),
                    report.causes(),
                    it -> List.of(it.pipeline(), it.count(), it.cause()));
            out().flush();
            return report;
        }
    }

    private Demo demo(SluiceClient api, RuntimeAddress address) {
        return new Demo(
                api, address.url(), terminal().remote() ? null : terminal().home(), terminal()::say);
    }

    private static String next(Demo.Report report, String invitation) {
        return report.causes().stream()
                .findFirst()
                .map(worst -> "\n" + invitation + "\n  sluice failures list --pipeline " + worst.pipeline())
                .orElse("");
    }
}
