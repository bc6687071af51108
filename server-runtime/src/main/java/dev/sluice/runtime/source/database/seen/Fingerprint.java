package dev.sluice.runtime.source.database.seen;

/**
 * A row, as two hashes.
 *
 * @param identity of its key and its cursor value
 * @param content of all its values
 */
public record Fingerprint(long identity, long content) {
    static final int BYTES = 2 * Long.BYTES;

    /** The same for all rows with this key and cursor value. */
    public Fingerprint withoutContent() {
        return new Fingerprint(identity, 0);
    }
}
