package dev.sluice.runtime.target.mongo.notes;

import org.bson.BsonString;
import org.bson.RawBsonDocument;

/** A document as it was at one time. */
public sealed interface DocumentVersion {
    /** The field in which a keyed document names the write that made it. */
    String ARRIVED = "_arrived";

    /** Empty if the document names no write. */
    String arrived();

    int fingerprint();

    int size();

    record Whole(RawBsonDocument document) implements DocumentVersion {
        private static final int LONGEST_ARRIVAL = 1000;

        @Override
        public String arrived() {
            return document.get(ARRIVED) instanceof BsonString text
                            && text.getValue().length() < LONGEST_ARRIVAL
                    ? text.getValue()
                    : "";
        }

        @Override
        public int fingerprint() {
            return DocumentFingerprint.of(document);
        }

        @Override
        public int size() {
            return document.getByteBuffer().remaining();
        }

        public byte[] bytes() {
            byte[] bytes = new byte[size()];
            document.getByteBuffer().get(bytes);
            return bytes;
        }
    }

    /**
     * A document that is too large for a note, and is kept in {@link UndoValues}.
     *
     * @param log the log with which it is deleted
     */
    record Stored(String log, String id, String arrived, int fingerprint, int size) implements DocumentVersion {}
}
