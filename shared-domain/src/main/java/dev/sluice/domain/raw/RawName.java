package dev.sluice.domain.raw;

import org.jspecify.annotations.Nullable;

/** What an object's name asks for. Only the part after the last slash counts, in any letter case. */
public sealed interface RawName {
    /** {@code {pipeline}.{token}.{label}.pipeline.{extension}}: such an object starts a run by itself. */
    record Conventional(String pipelineCode, @Nullable String token, String label, String extension)
            implements RawName {}

    /** A name that has {@code .pipeline.} in it, but breaks the convention. The code and token are null if unknown. */
    record Malformed(
            @Nullable String pipelineCode, @Nullable String token, String reason) implements RawName {}

    /** {@code *.metadata.json}: its content names the data. */
    record MetadataName() implements RawName {}

    /** Any other name. Such an object is read only when a metadata file names it. */
    record Plain() implements RawName {}

    static RawName of(String key) {
        return RawNameConvention.parse(RawKeys.fileName(key));
    }

    /** Whether an object of this name starts a run without a metadata file that names it. */
    default boolean startsRun() {
        return !(this instanceof Plain);
    }
}
