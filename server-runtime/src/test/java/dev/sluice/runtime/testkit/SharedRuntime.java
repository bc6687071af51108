package dev.sluice.runtime.testkit;

import dev.sluice.runtime.platform.settings.Timeout;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** One runtime for all the tests of a JVM. Give each test its own project, and never stop or kill this one. */
public final class SharedRuntime {
    private static final CompletableFuture<TestRuntime> RUNTIME = CompletableFuture.supplyAsync(
            () -> TestRuntime.builder()
                    .setting("delivery.outageSeconds", 4)
                    .setting("files.graceSeconds", 3)
                    .timeout(Timeout.ALERT_CHECK, Duration.ofSeconds(1))
                    .timeout(Timeout.OBJECT_LINGER, Duration.ofSeconds(1))
                    .start(),
            Runnable::run);

    private SharedRuntime() {}

    public static TestRuntime get() {
        return RUNTIME.join();
    }
}
