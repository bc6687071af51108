package dev.sluice.runtime.ops.backup;

/** Receives the progress of a backup or a restore, after every block. */
@FunctionalInterface
public interface CopyProgress {
    void copied(long bytes, long total);
}
