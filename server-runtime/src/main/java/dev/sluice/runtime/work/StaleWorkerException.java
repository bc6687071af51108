package dev.sluice.runtime.work;

/** Stored work has moved on without this worker, which must drop what it was doing and write nothing more. */
public final class StaleWorkerException extends RuntimeException {
    public StaleWorkerException() {
        super("Another worker has taken the work over.", null, false, false);
    }
}
