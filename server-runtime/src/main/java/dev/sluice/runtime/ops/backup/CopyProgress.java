package dev.sluice.runtime.ops.backup;

/** Hears how far a backup or a restore has come, very often. */
@FunctionalInterface
public interface CopyProgress {
    void copied(long bytes, long total);
}
