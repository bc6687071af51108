package dev.sluice.runtime.source.files.run;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run that an object asks for. {@code pipeline} is null only for one that is refused. {@code name} is {@link Run#name}. */
public record RunRequest(
        Run.Origin origin,
        String name,
        @Nullable LivePipeline pipeline,
        List<String> tokens,
        GivenOptions options,
        Work work) {
    /** What there is to read. */
    public sealed interface Work {}

    public record SingleFile(ObjectVersion object) implements Work {}

    /** {@code doubt} says why it may have more files than these, for which the run is held until a person resumes it. */
    public record Directory(
            String path,
            List<ObjectVersion> objects,
            @Nullable String doubt) implements Work {}

    public record Refused(String reason) implements Work {}

    RunRequest refused(String reason) {
        return new RunRequest(origin, name, pipeline, tokens, options, new Refused(reason));
    }

    /** The key that the receipt gives. */
    String file() {
        return switch (work) {
            case SingleFile one -> one.object().key();
            case Directory directory -> directory.path();
            case Refused _ -> origin.object().key();
        };
    }

    public List<ObjectVersion> objects() {
        return switch (work) {
            case SingleFile one -> List.of(one.object());
            case Directory directory -> directory.objects();
            case Refused _ -> List.of();
        };
    }
}
