package dev.sluice.domain.target;

/** What a kind of connector can do. The runtime and the console ask for these, and never for the kind itself. */
public enum Capability {
    /** Delivering a record again under the same delivery id has no effect. */
    IGNORES_REPEATS,
    /** The system lets delivered records be removed again, as a database does and a chat channel does not. */
    UNDO,
    /** Sluice can read the latest records back, and show them. */
    READ,
    /** Each batch becomes an object, so batches should be large, and cut the same way on a retry. */
    WRITES_OBJECTS,
    /** A new field adds a column, whose type and place its first value decides. */
    ADDS_COLUMNS,
    /** A pipeline's alerts can be sent to it. */
    ALERTS,
    /** It sends e-mail, so alerts need addresses, and it can carry a run's report. */
    SENDS_MAIL,
    /** A source can fetch files from its folders. */
    GIVES_FILES,
    /** A source can fetch rows from its tables. */
    GIVES_TABLES
}
