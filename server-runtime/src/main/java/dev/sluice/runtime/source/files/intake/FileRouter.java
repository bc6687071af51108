package dev.sluice.runtime.source.files.intake;

import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out what an object asks for, by its name or by its content as a metadata file. It changes nothing. */
record FileRouter(RawBucket bucket, ProjectFolders folders, HiddenFolders hidden) {
    private static final int MOST_BULK_FILES = 50_000;
    /** A huge folder must not hold up the queue for one file that is probably just missing. */
    private static final int MOST_PAGES_FOR_ANOTHER_CASE = 5;

    /**
     * The pipeline and the work that an object asks for.
     *
     * @param waitsFor what may be on its way, and would change the answer
     */
    record Route(@Nullable LivePipeline pipeline, @Nullable String token, RunRequest.Work work, Wait waitsFor) {}

    enum Wait {
        NOTHING,
        /** It is refused or held only because its data, or every notification of some of it, is missing. */
        DATA,
        /** Only they tell whether an object in its directory hides files. */
        NOTIFICATIONS
    }

    /** With {@code projectFolderOnly}, as for what a user uploaded, the data must lie in the folder of the pipeline's project. */
    Route route(ObjectVersion object, boolean projectFolderOnly) {
        return switch (RawName.of(object.key())) {
            case RawName.Conventional name ->
                within(
                        object,
                        name.pipelineCode(),
                        name.token(),
                        pipeline -> new Route(pipeline, name.token(), new RunRequest.SingleFile(object), Wait.NOTHING));
            case RawName.Malformed name -> refused(object, name.pipelineCode(), name.token(), name.reason());
            case RawName.MetadataName _ ->
                switch (read(object)) {
                    case MetadataFile.Single file ->
                        within(
                                object,
                                file.pipeline(),
                                file.publisherToken(),
                                pipeline -> single(object, file, pipeline));
                    case MetadataFile.Bulk file ->
                        within(
                                object,
                                file.pipeline(),
                                file.publisherToken(),
                                pipeline -> bulk(file, pipeline, projectFolderOnly));
                    case MetadataFile.Unusable file ->
                        refused(object, file.pipeline(), file.publisherToken(), file.reason());
                };
            case RawName.Plain _ -> throw new IllegalArgumentException(object.key() + " asks for no run.");
        };
    }

    private Route within(
            ObjectVersion object, String name, @Nullable String token, Function<LivePipeline, Route> then) {
        return folders.pipeline(object.key(), name)
                .map(then)
                .orElseGet(() -> refusal(null, token, folders.whyNoPipeline(object.key(), name)));
    }

    /** The receipt goes to the pipeline that was meant, if that can be told. */
    private Route refused(ObjectVersion object, @Nullable String name, @Nullable String token, String reason) {
        return refusal(
                name == null ? null : folders.pipeline(object.key(), name).orElse(null), token, reason);
    }

    private MetadataFile read(ObjectVersion object) {
        try (InputStream content = bucket.source(object).open()) {
            return MetadataFile.parse(content.readNBytes(MetadataFile.MAX_BYTES + 1));
        } catch (ObjectGoneException e) {
            return new MetadataFile.Unusable(null, null, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Route single(ObjectVersion metadata, MetadataFile.Single file, LivePipeline pipeline) {
        String key = RawKeys.folder(metadata.key()) + file.dataFileName();
        return versionAt(key, metadata.time())
                .or(() -> inAnotherCase(key).flatMap(other -> versionAt(other, metadata.time())))
                .map(data -> new Route(pipeline, file.publisherToken(), new RunRequest.SingleFile(data), Wait.NOTHING))
                .orElseGet(
                        () -> missing(
                                pipeline,
                                file,
                                "The data file " + key
                                        + " is missing. Upload it before its metadata file, or upload it now and run this again."));
    }

    /** The version that was current at that time, or else the first to come after. One that has been deleted since does not count. */
    private Optional<ObjectVersion> versionAt(String key, Instant time) {
        List<ObjectVersion> versions = BucketListing.notDeletedSince(bucket.history(key));
        long earlier = versions.stream()
                .filter(version -> !version.time().isAfter(time))
                .count();
        return versions.stream().skip(Math.max(0, earlier - 1)).findFirst();
    }

    private Optional<String> inAnotherCase(String key) {
        String after = null;
        int pages = 0;
        do {
            BucketListing.Page page = bucket.folder(RawKeys.folder(key), after);
            Optional<String> found = page.current().stream()
                    .map(ObjectVersion::key)
                    .filter(key::equalsIgnoreCase)
                    .findFirst();
            if (found.isPresent()) {
                return found;
            }
            after = page.next();
        } while (after != null && ++pages < MOST_PAGES_FOR_ANOTHER_CASE);
        return Optional.empty();
    }

    private Route bulk(MetadataFile.Bulk file, LivePipeline pipeline, boolean projectFolderOnly) {
        String token = file.publisherToken();
        if (!file.bucket().equals(bucket.name())) {
            return refusal(
                    pipeline,
                    token,
                    "dataFilePath lies outside the raw bucket. Put the files in a directory under s3://" + bucket.name()
                            + "/.");
        }
        ProjectRef project = pipeline.ref().project();
        if (projectFolderOnly && !RawKeys.possibleProject(file.directory()).equals(Optional.of(project))) {
            return refusal(
                    pipeline,
                    token,
                    "dataFilePath lies outside the project's folder. Put the files in a directory under "
                            + RawKeys.folderOf(project) + ".");
        }
        Optional<String> forbidden = folders.whyForbidden(file.directory(), pipeline);
        if (forbidden.isPresent()) {
            return refusal(pipeline, token, forbidden.get());
        }
        List<ObjectVersion> objects = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        boolean mayHideFiles = false;
        for (BucketListing.Page page : bucket.under(file.directory())) {
            List<String> hiding = hidden.among(page);
            if (!hiding.isEmpty()) {
                return hiddenBy(hiding.getFirst(), pipeline, token);
            }
            unknown.addAll(hidden.unknownAmong(page));
            mayHideFiles |= page.entries().stream().anyMatch(entry -> HiddenFolders.looksLikeFolder(entry.version()));
            page.current().stream().filter(FileRouter::isFile).forEach(objects::add);
            if (objects.size() > MOST_BULK_FILES) {
                return refusal(
                        pipeline,
                        token,
                        String.format(
                                Locale.ROOT,
                                "The directory %s holds more than %,d files. Split it into several bulk uploads.",
                                file.directory(),
                                MOST_BULK_FILES));
            }
        }
        String ownKey = file.directory().substring(0, file.directory().length() - 1);
        if (objects.isEmpty() && !bucket.history(ownKey).isEmpty()) {
            return hiddenBy(ownKey, pipeline, token);
        }
        if (objects.isEmpty()) {
            return missing(
                    pipeline,
                    file,
                    "The directory " + file.directory()
                            + " is missing or empty. Upload its files before the metadata file, or upload them now and run this again.");
        }
        // An upload makes its own directory, from a folder in which no file can have the name of a subfolder.
        String doubt = unknown.isEmpty() || RawNameConvention.isGeneratedDirectory(file.directory())
                ? null
                : mayBeHiddenBy(unknown);
        Wait wait = doubt != null ? Wait.DATA : mayHideFiles ? Wait.NOTIFICATIONS : Wait.NOTHING;
        return objects.stream()
                .flatMap(object -> folders.whyForbidden(object.key(), pipeline).stream())
                .findFirst()
                .map(reason -> refusal(pipeline, token, reason))
                .orElseGet(() ->
                        new Route(pipeline, token, new RunRequest.Directory(file.directory(), objects, doubt), wait));
    }

    /** Notifications can be lost, so the files that they have named may not be all. */
    private Route hiddenBy(String key, LivePipeline pipeline, @Nullable String token) {
        return refusal(
                pipeline,
                token,
                "The files of this bulk upload cannot all be listed, so none was loaded. Mend that, and run it again. "
                        + bucket.describeHiding(key));
    }

    private static String mayBeHiddenBy(List<String> keys) {
        return "The object " + keys.getFirst() + (keys.size() == 1 ? "" : ", like " + (keys.size() - 1) + " more,")
                + " has no file type in its name. If a folder has the same name, MinIO lists none of its files, and without bucket notifications Sluice cannot tell."
                + " Nothing has been loaded. If there is no such folder, resume the run. Otherwise cancel it, and upload the files to a new directory without that object.";
    }

    private static boolean isFile(ObjectVersion object) {
        return !object.key().endsWith("/") && !(RawName.of(object.key()) instanceof RawName.MetadataName);
    }

    private static Route refusal(@Nullable LivePipeline pipeline, @Nullable String token, String reason) {
        return new Route(pipeline, token, new RunRequest.Refused(reason), Wait.NOTHING);
    }

    private static Route missing(LivePipeline pipeline, MetadataFile file, String reason) {
        return new Route(pipeline, file.publisherToken(), new RunRequest.Refused(reason), Wait.DATA);
    }
}
