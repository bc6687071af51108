package dev.sluice.runtime.run;

import dev.sluice.domain.api.RunApi.LineStatus;
import org.jspecify.annotations.Nullable;

/**
 * A run's checkpoint: the position up to which every record is delivered, filtered or logged, and the counts there.
 *
 * @param object how many of the run's objects are done
 * @param bytesBefore their size
 * @param entry the number of the next or current entry in the next object
 * @param current that entry, once rows of it are done
 * @param line where in it the last of those rows stands
 */
public record Progress(
        int object,
        long bytesBefore,
        long bytesOfObject,
        int entry,
        @Nullable FileLine current,
        long line,
        Counts counts,
        Tally files) {
    static final Progress START = new Progress(0, 0, 0, 0, null, 0, Counts.NONE, new Tally(0, 0, 0, null));

    /**
     * The files that are done.
     *
     * @param loaded how many were read to their end, here or by another run
     */
    public record Tally(
            int all, int loaded, int broken, @Nullable FileLine firstBroken) {}

    Progress afterRows(FileLine file, Counts rows, long lastLine, long bytes) {
        return new Progress(object, bytesBefore, bytes, entry, file.plus(rows), lastLine, counts.plus(rows), files);
    }

    Progress afterFile(FileLine file, boolean loadedElsewhere) {
        boolean loaded = loadedElsewhere || (file.status() != LineStatus.SKIPPED && !file.isBroken());
        var tally = new Tally(
                files.all() + 1,
                files.loaded() + (loaded ? 1 : 0),
                files.broken() + (file.isBroken() ? 1 : 0),
                files.firstBroken() == null && file.isBroken() ? file : files.firstBroken());
        return new Progress(object, bytesBefore, bytesOfObject, entry + 1, null, 0, counts, tally);
    }

    Progress afterObject(long size) {
        return new Progress(object + 1, bytesBefore + size, 0, 0, null, 0, counts, files);
    }
}
