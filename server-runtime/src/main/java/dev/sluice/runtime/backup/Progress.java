package dev.sluice.runtime.backup;

/** Hears how far a backup or a restore has come, very often. */
@FunctionalInterface
public interface Progress {
    void copied(long bytes, long total);
}
