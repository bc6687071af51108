package dev.sluice.runtime.source.files.intake;

import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.GivenOptions;
import org.jspecify.annotations.Nullable;

/** What an uploader gave with an object, besides its key and content. {@code name} is the file's own, and {@code sender} is null unless a user did. */
public record UploadAttributes(
        @Nullable String name,
        @Nullable String publisherToken,
        GivenOptions options,
        @Nullable Sender sender) {
    public static final UploadAttributes NONE = new UploadAttributes(null, null, GivenOptions.NONE, null);

    /** A stored format. With {@code ownFilesOnly}, their metadata files may name only what they uploaded themselves. */
    public record Sender(String userId, boolean ownFilesOnly) {}

    @Nullable
    String senderId() {
        return sender == null ? null : sender.userId();
    }

    /** Thread-safe. It knows an object's attributes from the moment that the object exists. */
    @FunctionalInterface
    public interface Lookup {
        UploadAttributes of(ObjectVersion object);
    }
}
