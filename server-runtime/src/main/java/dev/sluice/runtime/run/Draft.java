package dev.sluice.runtime.run;

import dev.sluice.domain.read.FileOptions;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.raw.ObjectVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run that an object asks for. {@code pipeline} is null only for one that is refused. */
public record Draft(
        Run.Origin origin, @Nullable LivePipeline pipeline, List<String> tokens, FileOptions options, Work work) {
    /** What there is to read. */
    public sealed interface Work {}

    public record One(ObjectVersion object) implements Work {}

    public record Directory(String path, List<ObjectVersion> objects) implements Work {}

    public record Refused(String reason) implements Work {}

    Draft refused(String reason) {
        return new Draft(origin, pipeline, tokens, options, new Refused(reason));
    }

    /** What the receipt calls it. */
    String file() {
        return switch (work) {
            case One one -> one.object().key();
            case Directory directory -> directory.path();
            case Refused _ -> origin.object().key();
        };
    }

    public List<ObjectVersion> objects() {
        return switch (work) {
            case One one -> List.of(one.object());
            case Directory directory -> directory.objects();
            case Refused _ -> List.of();
        };
    }
}
