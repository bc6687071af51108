package dev.sluice.domain.raw;

import org.jspecify.annotations.Nullable;

/** What an object's name asks for. Only the part after the last slash counts, in any letter case. */
public sealed interface RawName {
    /** {@code {pipeline}.{token}.{anything}.pipeline.{ending}}: it starts a run by itself. */
    record Conventional(String pipelineCode, @Nullable String token, String label, String extension)
            implements RawName {}

    /** It has {@code .pipeline.} in it, but breaks the convention. The code and token are given if they can be told. */
    record Malformed(
            @Nullable String pipelineCode, @Nullable String token, String reason) implements RawName {}

    /** {@code *.metadata.json}: its content names the data. */
    record MetadataName() implements RawName {}

    /** It waits for a metadata file. */
    record Plain() implements RawName {}

    static RawName of(String key) {
        return RawNameConvention.parse(RawKeys.fileName(key));
    }

    /** Whether an object of this name gets a receipt without being named by another. */
    default boolean startsRun() {
        return !(this instanceof Plain);
    }
}
