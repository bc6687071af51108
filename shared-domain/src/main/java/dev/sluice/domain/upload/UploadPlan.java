package dev.sluice.domain.upload;

import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawNameConvention;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an upload will do, before it does anything.
 *
 * @param transfers in the order to send them: metadata files last
 */
public record UploadPlan(List<Transfer> transfers, List<Skipped> skipped) {
    public record Skipped(String name, String reason) {}

    /** What the person chose. With {@code bulk}, the files go up as one directory that one run reads. */
    public record Choices(PipelineRef pipeline, @Nullable String publisherToken, boolean bulk, FileOptions options) {
        /** Throws {@link IllegalArgumentException}, with a message for people, for a token that no name can hold. */
        public Choices {
            if (publisherToken != null) {
                RawNameConvention.checkToken(publisherToken);
            }
        }
    }

    public long bytes() {
        return transfers.stream().mapToLong(Transfer::size).sum();
    }
}
