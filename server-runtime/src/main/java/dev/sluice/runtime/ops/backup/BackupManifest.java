package dev.sluice.runtime.ops.backup;

import java.time.Instant;
import java.util.List;

/**
 * The first entry of a backup, so that one can be refused before anything is written. A stored format.
 *
 * @param format the version of the backup's own layout
 * @param homeFormat the format of the home in it
 * @param bytes the approximate size of the home's files
 * @param absent the external services, whose data it does not hold
 */
public record BackupManifest(int format, int homeFormat, Instant createdAt, long bytes, List<String> absent) {
    static final int FORMAT = 1;
    static final String ENTRY = "sluice-backup.json";

    /** The home's files lie under this, between the manifest and the checksum. */
    static final String HOME = "home/";

    /** The last entry: the SHA-256, in hex, of the name, the size and the content of every entry before it. */
    static final String CHECKSUM = "sha256";
}
