package dev.sluice.runtime.target.mongo.notes;

import dev.sluice.domain.model.name.Digests;
import java.util.Set;
import java.util.stream.Collectors;

/** The notes of one pipeline about one collection. */
public final class NoteScope {
    // A keyed write is looked up by the _arrived of its document, in any order, so its note must be quick to read.
    private static final int KEYED_ROWS = 20;
    private static final int PLAIN_ROWS = 1000;
    private static final int DIGEST_LENGTH = 12;

    private final String pipeline;
    private final String connector;
    private final String server;
    private final String collection;
    private final boolean keyed;

    /** {@code collection} includes the name of its database. */
    public NoteScope(String pipelineId, String connector, String address, String collection, boolean keyed) {
        this.server = digest(address);
        this.pipeline = prefixOf(pipelineId);
        this.collection = digest(collection, String.valueOf(keyed)) + " ";
        this.connector = pipeline + digest(connector, this.collection) + "/";
        this.keyed = keyed;
    }

    /** What the logs of a pipeline start with. */
    static String prefixOf(String pipelineId) {
        return digest(pipelineId) + "/";
    }

    /** Names the notes of one load. */
    public String log(String load) {
        return connector + load;
    }

    public Set<String> logs(Set<String> loads) {
        return loads.stream().map(this::log).collect(Collectors.toSet());
    }

    public boolean isKeyed() {
        return keyed;
    }

    /** Stands for where the connector points. It is no part of a log's name, as a database may move with its documents. */
    String server() {
        return server;
    }

    int rowsPerNote() {
        return keyed ? KEYED_ROWS : PLAIN_ROWS;
    }

    /** Names the notes of all loads about one block. Other pipelines that write to the collection find them too. */
    String block(WritePosition start) {
        return collection + start;
    }

    /** Whether the log is of the same pipeline, but about a collection of the same name on another server. */
    boolean isElsewhere(String log) {
        return log.startsWith(pipeline) && !log.startsWith(connector);
    }

    private static String digest(String... parts) {
        return Digests.sha256(parts).substring(0, DIGEST_LENGTH);
    }
}
