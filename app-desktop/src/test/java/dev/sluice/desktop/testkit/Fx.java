package dev.sluice.desktop.testkit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.testfx.api.FxToolkit;

/** Runs test code on the UI thread. */
public final class Fx {
    private Fx() {}

    /** Starts JavaFX, unless it is running. */
    public static void start() {
        try {
            FxToolkit.registerPrimaryStage();
            Platform.setImplicitExit(false);
        } catch (TimeoutException e) {
            throw new IllegalStateException("JavaFX did not start", e);
        }
    }

    public static <T> T get(Supplier<T> read) {
        if (Platform.isFxApplicationThread()) {
            return read.get();
        }
        try {
            return CompletableFuture.supplyAsync(read, Platform::runLater)
                    .orTimeout(2, TimeUnit.MINUTES)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof AssertionError failed) {
                throw failed;
            }
            throw e;
        }
    }

    public static void run(Runnable action) {
        get(() -> {
            action.run();
            return true;
        });
    }
}
