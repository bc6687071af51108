package dev.sluice.runtime.ops.backup;

import java.time.Instant;
import java.util.List;

/**
 * The first entry of a backup, so that one can be refused before anything is written. A stored format.
 *
 * @param format the version of the backup's own layout
 * @param homeFormat that of the home in it
 * @param bytes about how much the home's files hold
 * @param absent the services whose data it does not hold, as they are not the home's own
 */
public record BackupManifest(int format, int homeFormat, Instant createdAt, long bytes, List<String> absent) {
    static final int FORMAT = 1;
    static final String ENTRY = "sluice-backup.json";

    /** The home's files lie under this, between the manifest and the checksum. */
    static final String HOME = "home/";

    /** The last entry: the SHA-256, in hex, of the name, the size and the content of every entry before it. */
    static final String CHECKSUM = "sha256";
}
