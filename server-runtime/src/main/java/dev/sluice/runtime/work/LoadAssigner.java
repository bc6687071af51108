package dev.sluice.runtime.work;

/** Says under which load each record of a batch is delivered, so that it can be taken back. Thread-safe. */
@FunctionalInterface
public interface LoadAssigner {
    /**
     * Stores the loads with their runs, and returns the batch with {@link Batch#load} filled. A record that must not be
     * delivered now is made to fail. Throws {@link StaleWorkerException} if the attempt is that of a run which has gone on.
     */
    Batch assign(Attempt attempt, Batch batch);
}
