package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.runtime.target.spi.EffectListener.Effect;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * What is noted about one delivery of a load.
 *
 * @param settled false from the moment when a change to {@code state} is announced, until it is known to have been made
 * @param effect what the first try did
 */
public record NotedWrite(State state, boolean settled, Effect effect, Content content) {
    /** Notes store the ordinal. */
    public enum State {
        WRITTEN,
        /** It was skipped, or another write stands for it. An undo does not count it. */
        DROPPED,
        REMOVED,
        RESTORED,
        /** Taken out from under a later write, which got its earlier document. */
        PASSED_ON,
        /** Its row was kept, because a person or an event has changed it. */
        CHANGED,
        /** Its row was kept, because the collection refused to change it. */
        REFUSED,
        GONE;

        public boolean isKept() {
            return this == PASSED_ON || this == CHANGED || this == REFUSED;
        }

        /** Whether an undo counts a row for it. */
        public boolean isCounted() {
            return this != WRITTEN && this != DROPPED;
        }
    }

    /**
     * What was written, and over what.
     *
     * @param fingerprint of the document that was written
     * @param formerFingerprint another one only if the delivery was repeated with other data, which may not have been stored
     * @param rank tells which load was the last to write the same delivery
     * @param keyHash zero without keys
     * @param key the values that find the document: its key fields, or its time in a time series
     * @param before the document that this write replaced
     */
    public record Content(
            int fingerprint,
            int formerFingerprint,
            long rank,
            long keyHash,
            @Nullable RawBsonDocument key,
            @Nullable DocumentVersion before) {
        Content withBefore(@Nullable DocumentVersion document) {
            return new Content(fingerprint, formerFingerprint, rank, keyHash, key, document);
        }
    }

    /** A write that is about to be made. */
    public static NotedWrite announced(Effect effect, Content content) {
        return new NotedWrite(State.WRITTEN, false, effect, content);
    }

    /** Whether an undo has yet to deal with it. */
    public boolean isOpen() {
        return state == State.WRITTEN || !settled;
    }

    /** Whether it is being taken out of its key's history. Its {@code before} must not be changed then. */
    public boolean isLeaving() {
        return state != State.WRITTEN && !settled;
    }

    public boolean made(int fingerprint) {
        return fingerprint == content.fingerprint() || fingerprint == content.formerFingerprint();
    }

    public @Nullable DocumentVersion before() {
        return content.before();
    }

    public NotedWrite withBefore(@Nullable DocumentVersion document) {
        return new NotedWrite(state, settled, effect, content.withBefore(document));
    }

    /** The same delivery is about to be written again, with other data. */
    public NotedWrite revised(int from, int to) {
        return announced(effect, new Content(to, from, content.rank(), content.keyHash(), content.key(), before()));
    }

    public NotedWrite leavingAs(State outcome) {
        return new NotedWrite(outcome, false, effect, content);
    }

    public NotedWrite settledAs(State outcome) {
        return new NotedWrite(outcome, true, effect, outcome == State.DROPPED ? content.withBefore(null) : content);
    }
}
