package dev.sluice.domain.target;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a pipeline does with the records that reach one of its ends. */
public sealed interface Target {
    /** The connector's name. */
    String connector();

    /** Whether the record's metadata goes with it, as {@code _meta}. */
    boolean includeMetadata();

    /** With {@code keyFields}, a record replaces the one that has the same values in them. */
    record Mongo(String connector, boolean includeMetadata, String collection, List<FieldKey> keyFields)
            implements Target {}

    /** {@code oneByOne} sends one bare record a request, in place of an array of envelopes. */
    record Http(String connector, boolean includeMetadata, boolean oneByOne) implements Target {}

    /** {@code schema} is null for the connection's own. {@code keyFields} are top-level fields. */
    record Postgres(
            String connector,
            boolean includeMetadata,
            @Nullable String schema,
            String table,
            List<String> keyFields) implements Target {}

    /**
     * Objects in a bucket.
     *
     * @param prefix empty, or folders that end in a slash
     */
    record Bucket(String connector, boolean includeMetadata, String prefix, Format format, Partition partition)
            implements Target {
        public enum Format {
            JSONL,
            CSV,
            PARQUET
        }

        /** Which folder under the prefix a record goes to. */
        public sealed interface Partition {
            record None() implements Partition {}

            /** The day on which it arrived, in UTC. */
            record ByDate() implements Partition {}

            record ByField(FieldKey key) implements Partition {}
        }
    }

    /** With no template, the message is the record as JSON. */
    record Slack(
            String connector,
            boolean includeMetadata,
            String channel,
            @Nullable Template template) implements Target {}

    /** Empty if the target names no known connector, which is noted as a flaw. */
    static Optional<Target> parse(Spec spec, Map<String, ConnectorType> connectors) {
        return spec.get("connector")
                .choice("connector", connectors.keySet())
                .map(connectors::get)
                .map(type -> type.readTarget(spec));
    }
}
