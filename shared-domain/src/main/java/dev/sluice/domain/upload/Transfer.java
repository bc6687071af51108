package dev.sluice.domain.upload;

import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One object to upload. It is immutable and can be stored as JSON. Giving it to {@link Uploader#send} again after a
 * restart resumes the upload.
 *
 * @param name what a person knows it by: its path inside what was chosen
 * @param pipeline the pipeline that will load it, which a conventional name or a metadata file decides for itself
 * @param path where it goes, inside the project's folder
 * @param answers the options that a person chose as answers to its questions; null if there are none
 * @param awaits the ids of the transfers that must have ended first, as a metadata file's data must
 * @param replaces the run whose place its run takes; null if there is none
 */
public record Transfer(
        String id,
        String name,
        PipelineRef pipeline,
        String path,
        Content content,
        @Nullable String publisherToken,
        FileOptions options,
        @Nullable FileOptions answers,
        List<String> awaits,
        @Nullable String replaces) {

    /** Either a local file as it was when the plan was made, or a text that fits in one part of an upload. */
    public record Content(
            @Nullable String file,
            long size,
            long modifiedMillis,
            @Nullable String text) {
        public static Content ofText(String text) {
            return new Content(null, text.getBytes(StandardCharsets.UTF_8).length, 0, text);
        }
    }

    /** A short text with no token and no options. */
    public static Transfer ofText(String id, PipelineRef pipeline, String path, String text) {
        return new Transfer(
                id, path, pipeline, path, Content.ofText(text), null, FileOptions.DETECT, null, List.of(), null);
    }

    /** The pipeline remembers the answers of the transfer that {@linkplain #startsRun starts a run}. */
    public Transfer withAnswers(FileOptions chosen) {
        return new Transfer(id, name, pipeline, path, content, publisherToken, options, chosen, awaits, replaces);
    }

    /** It counts for the transfer that {@linkplain #startsRun starts a run}. */
    public Transfer replacing(@Nullable String runId) {
        return new Transfer(id, name, pipeline, path, content, publisherToken, options, answers, awaits, runId);
    }

    public String key() {
        return RawKeys.folderOf(pipeline.project()) + path;
    }

    public long size() {
        return content.size();
    }

    /** Empty for a text, such as a metadata file that the plan wrote. */
    public Optional<Path> localFile() {
        return Optional.ofNullable(content.file()).map(Path::of);
    }

    /** Whether its arrival starts a run. Other files are read by the run of their metadata file. */
    public boolean startsRun() {
        return RawName.of(path).startsRun();
    }

    public boolean holdsData() {
        return !(RawName.of(path) instanceof RawName.MetadataName);
    }
}
