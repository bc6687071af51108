package dev.sluice.runtime.platform.service;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Applies a slow action to several items in parallel. */
final class Parallel {
    private Parallel() {}

    /** Waits for all, even if interrupted, and then throws the first failure. */
    static <T> void run(List<T> items, Consumer<T> action) {
        List<CompletableFuture<Void>> tasks = items.stream()
                .map(item -> CompletableFuture.runAsync(() -> action.accept(item), Thread::startVirtualThread))
                .toList();
        try {
            CompletableFuture.allOf(tasks.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
