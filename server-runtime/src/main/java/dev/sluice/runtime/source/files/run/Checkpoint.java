package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.LineStatus;
import dev.sluice.runtime.work.EffectCounts;
import dev.sluice.runtime.work.RecordCounts;
import org.jspecify.annotations.Nullable;

/**
 * A run's checkpoint: the position up to which every record is delivered, filtered or logged, and the counts there.
 *
 * @param object how many of the run's objects are done
 * @param bytesBefore their size
 * @param entry the number of the next or current entry in the next object
 * @param current that entry, once rows of it are done
 * @param line where in it the last of those rows stands
 * @param effects those of the rows that have never failed. Null for a run that a release up to 3 began
 */
public record Checkpoint(
        int object,
        long bytesBefore,
        long bytesOfObject,
        int entry,
        @Nullable FileResult current,
        long line,
        RecordCounts counts,
        FileCounts files,
        @Nullable EffectCounts effects) {
    static final Checkpoint START =
            new Checkpoint(0, 0, 0, 0, null, 0, RecordCounts.NONE, new FileCounts(0, 0, 0, null), EffectCounts.NONE);

    /**
     * The files that are done.
     *
     * @param loaded how many were read to their end, here or by another run
     */
    public record FileCounts(
            int all, int loaded, int broken, @Nullable FileResult firstBroken) {}

    /** Whether any row or file is done. */
    public boolean hasBegun() {
        return files.all() > 0 || current != null;
    }

    /** How many rows of an entry of an object are done. The largest number stands for all. */
    public long rowsDone(int ofObject, int ofEntry) {
        if (ofObject != object || ofEntry != entry) {
            return ofObject < object || (ofObject == object && ofEntry < entry) ? Long.MAX_VALUE : 0;
        }
        return current == null ? 0 : current.counts().read();
    }

    public Checkpoint afterRows(FileResult file, RecordCounts rows, EffectCounts ofRows, long lastLine, long bytes) {
        return new Checkpoint(
                object,
                bytesBefore,
                bytes,
                entry,
                file.plus(rows),
                lastLine,
                counts.plus(rows),
                files,
                effects == null ? null : effects.plus(ofRows));
    }

    public Checkpoint afterFile(FileResult file, boolean loadedElsewhere) {
        boolean loaded = loadedElsewhere || (file.status() != LineStatus.SKIPPED && !file.isBroken());
        var fileCounts = new FileCounts(
                files.all() + 1,
                files.loaded() + (loaded ? 1 : 0),
                files.broken() + (file.isBroken() ? 1 : 0),
                files.firstBroken() == null && file.isBroken() ? file : files.firstBroken());
        return new Checkpoint(object, bytesBefore, bytesOfObject, entry + 1, null, 0, counts, fileCounts, effects);
    }

    /** With the effects of records that are in no file of the run. */
    public Checkpoint plus(EffectCounts more) {
        return new Checkpoint(
                object,
                bytesBefore,
                bytesOfObject,
                entry,
                current,
                line,
                counts,
                files,
                effects == null ? null : effects.plus(more));
    }

    public Checkpoint afterObject(long size) {
        return new Checkpoint(object + 1, bytesBefore + size, 0, 0, null, 0, counts, files, effects);
    }
}
