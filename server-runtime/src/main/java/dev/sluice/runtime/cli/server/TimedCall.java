package dev.sluice.runtime.cli.server;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A call with a short timeout, for status, stop and doctor, which must answer when the runtime is frozen. */
final class TimedCall {
    private static final int SECONDS = 20;

    private TimedCall() {}

    static <R> R call(Terminal terminal, Endpoint<Endpoint.None, R> endpoint) throws InterruptedException {
        Future<R> answer =
                CompletableFuture.supplyAsync(() -> terminal.api().call(endpoint), Thread::startVirtualThread);
        try {
            return answer.get(SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new CommandException(
                    "Sluice has not answered for " + SECONDS + " seconds. Look at its log, or end it with: sluice stop",
                    e);
        }
    }
}
