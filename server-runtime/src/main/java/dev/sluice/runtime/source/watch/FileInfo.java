package dev.sluice.runtime.source.watch;

import java.time.Instant;

/**
 * What a listing tells of a file. Two that are equal are taken for the same version of it. The times are by the file
 * system's clock, so they are never compared with Sluice's.
 *
 * @param changed when it was last written, if the file system keeps a time that programs cannot set; else {@code modified}
 */
public record FileInfo(String path, Kind kind, long size, Instant modified, Instant changed) {
    public enum Kind {
        FILE,
        FOLDER,
        /** A link, a pipe, a socket or a device. */
        OTHER
    }

    /** Renaming a file sets {@code changed}. */
    boolean isSameAfterRenaming(FileInfo renamed) {
        return kind == renamed.kind && size == renamed.size && modified.equals(renamed.modified);
    }

    /** The name without its folder, for people. */
    String name() {
        return FilePaths.readable(FilePaths.name(path));
    }
}
