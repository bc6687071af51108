package dev.sluice.runtime.source.watch;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a source remembers of one file.
 *
 * @param id a hash of its path within the watched folder, with a mark if it has been renamed for removal
 * @param version a hash of its {@link FileInfo} when it was last seen
 * @param stillSince when Sluice first saw that version; null once the version has been dealt with
 * @param fetched the content that was last fetched under this path
 * @param missingSince since when the listings have lacked it
 */
record FileNote(
        String id,
        long version,
        @Nullable Instant stillSince,
        @Nullable Fetched fetched,
        @Nullable Instant missingSince) {
    /** Files are divided into this many groups by their ids, so that a change in one group costs no read of the others. */
    static final int GROUPS = 256;

    /** {@code toRemove} says that the source moved or deleted its files when this one was fetched. */
    record Fetched(long size, String sha256, boolean toRemove) {}

    static int groupOf(String id) {
        return Integer.parseInt(id, 0, 2, 16);
    }

    FileNote withId(String other) {
        return new FileNote(other, version, stillSince, fetched, missingSince);
    }

    FileNote dealtWith(Fetched content) {
        return new FileNote(id, version, null, content, null);
    }

    FileNote withMissingSince(@Nullable Instant time) {
        return new FileNote(id, version, stillSince, fetched, time);
    }
}
