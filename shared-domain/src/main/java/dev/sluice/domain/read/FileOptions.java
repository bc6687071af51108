package dev.sluice.domain.read;

import dev.sluice.domain.spec.Spec;
import org.jspecify.annotations.Nullable;

/** What a pipeline's {@code file} object, or one upload, says in place of detection. Null means: detect it. */
public record FileOptions(
        @Nullable String format,
        @Nullable String encoding,
        @Nullable String delimiter,
        @Nullable String sheet) {
    public static final FileOptions DETECT = new FileOptions(null, null, null, null);

    public static FileOptions parse(Spec spec) {
        if (!spec.isPresent()) {
            return DETECT;
        }
        spec.object("format", "encoding", "delimiter", "sheet");
        return new FileOptions(
                spec.get("format").optionalText().orElse(null),
                spec.get("encoding").optionalText().orElse(null),
                spec.get("delimiter").optionalText().orElse(null),
                spec.get("sheet").optionalText().orElse(null));
    }
}
