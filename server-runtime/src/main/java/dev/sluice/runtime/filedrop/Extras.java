package dev.sluice.runtime.filedrop;

import dev.sluice.domain.read.FileOptions;
import dev.sluice.runtime.raw.ObjectVersion;
import org.jspecify.annotations.Nullable;

/** What an uploader gave with an object, besides its name and content. {@code sender} is null unless a user did. */
public record Extras(
        @Nullable String publisherToken,
        FileOptions options,
        @Nullable Sender sender) {
    public static final Extras NONE = new Extras(null, FileOptions.DETECT, null);

    /** A stored format. With {@code ownFilesOnly}, their metadata files may name only what they uploaded themselves. */
    public record Sender(String userId, boolean ownFilesOnly) {}

    @Nullable
    String senderId() {
        return sender == null ? null : sender.userId();
    }

    /** Thread-safe. It knows an object's extras from the moment that the object exists. */
    @FunctionalInterface
    public interface Source {
        Extras of(ObjectVersion object);
    }
}
