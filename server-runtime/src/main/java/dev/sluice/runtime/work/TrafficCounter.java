package dev.sluice.runtime.work;

import java.time.Instant;

/** Counts what became of records. Thread-safe. It blocks, and throws if a store fails, which must fail the batch. */
@FunctionalInterface
public interface TrafficCounter {
    /** A repeat counts nothing twice, even if the records are then divided into other batches. */
    void count(Attempt attempt, BatchResult batch, Instant at);
}
