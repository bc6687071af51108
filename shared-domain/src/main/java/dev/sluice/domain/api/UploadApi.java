package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The raw bucket, for clients that hold no storage credential. */
public final class UploadApi {
    public static final Endpoint<NewUpload, Upload> START = Endpoint.put(
            "/uploads/{id}",
            "Begin an upload under an id of your choice, or learn how far it has come",
            NewUpload.class,
            Upload.class);
    public static final Endpoint<Part, Endpoint.None> PART = Endpoint.putBytes(
            "/uploads/{id}/parts/{number}", "Send one part of an upload", Part.class, Endpoint.None.class);
    public static final Endpoint<OfUpload, Upload> COMPLETE = Endpoint.post(
            "/uploads/{id}/complete",
            "Join the parts into an object; a repeat makes no second one",
            OfUpload.class,
            Upload.class);
    public static final Endpoint<OfUpload, Upload> GET =
            Endpoint.get("/uploads/{id}", "Show an upload and its run", OfUpload.class, Upload.class);
    public static final Endpoint<OfUpload, Endpoint.None> ABORT = Endpoint.delete(
            "/uploads/{id}", "Give up an unfinished upload, leaving nothing", OfUpload.class, Endpoint.None.class);
    public static final Endpoint<Candidate, Earlier> EARLIER = Endpoint.get(
            "/pipelines/{pipeline}/loaded",
            "Find runs that loaded a file of the same name or content",
            Candidate.class,
            Earlier.class);
    public static final Endpoint<Endpoint.None, Bucket> BUCKET =
            Endpoint.get("/raw", "Name the raw bucket", Endpoint.None.class, Bucket.class);
    public static final Endpoint<Browse, Folder> BROWSE =
            Endpoint.get("/raw/objects", "List one folder of the raw bucket", Browse.class, Folder.class);
    public static final Endpoint<Send, RunApi.Receipt> SEND = Endpoint.post(
            "/pipelines/{pipeline}/runs",
            "Load an object of the raw bucket; a conflict if this pipeline has loaded it",
            Send.class,
            RunApi.Receipt.class);

    private UploadApi() {}

    /**
     * One object to upload.
     *
     * @param id a UUID
     * @param path where the object goes, inside the project's folder
     * @param publisherToken for the object's run, besides any token in its name
     * @param options file options, as in a pipeline's {@code file} object, for this object alone
     * @param answers file options that answer the object's questions. They win over {@code options}, and are remembered
     * @param name the file's own name, for receipts and failures, if {@code path} ends in another
     * @param replaces the run whose place this object's run takes
     */
    public record NewUpload(
            String id,
            ProjectRef project,
            String path,
            long size,
            @Nullable String publisherToken,
            @Nullable JsonNode options,
            @Nullable JsonNode answers,
            @Nullable String name,
            @Nullable String replaces) {
        /** An upload with no answers, whose path ends in its name. */
        public NewUpload(
                String id,
                ProjectRef project,
                String path,
                long size,
                @Nullable String publisherToken,
                @Nullable JsonNode options) {
            this(id, project, path, size, publisherToken, options, null, null, null);
        }
    }

    /** Parts count from 1. All but the last have the upload's {@code partSize}. */
    public record Part(String id, int number) {}

    public record OfUpload(String id) {}

    /**
     * How far an upload has come.
     *
     * @param missingParts the numbers of the parts that have not arrived
     * @param runId null until the object has a run: a data file has none before its metadata file arrives
     */
    public record Upload(
            String id,
            String key,
            long size,
            int partSize,
            List<Integer> missingParts,
            boolean complete,
            @Nullable String runId) {}

    /** {@code name} is the file's own name or a generated one, and {@code sha256} is in hex. */
    public record Candidate(
            PipelineRef pipeline,
            String name,
            long size,
            @Nullable String sha256) {}

    /** {@code sameSize} says whether it is worth working out the digest and asking again. */
    public record Earlier(
            @Nullable Loaded sameName, @Nullable Loaded sameContent, boolean sameSize) {}

    public record Loaded(String runId, String file, Instant at) {}

    public record Bucket(String name) {}

    /** {@code folder} ends in a slash, and is left out for the top. {@code after} is the {@code next} of a page. */
    public record Browse(@Nullable String folder, @Nullable String after) {}

    /** {@code folders} are whole keys that end in a slash. {@code next} is null on the last page. */
    public record Folder(
            List<String> folders,
            List<RawObject> objects,
            @Nullable String next) {}

    /** The newest version of an object, and the newest run that names it. With no run, it is unclaimed. */
    public record RawObject(
            String key,
            long size,
            Instant modifiedAt,
            boolean unclaimed,
            @Nullable String runId,
            RunApi.@Nullable Status status,
            boolean nothingLeftOpen,
            @Nullable PipelineRef pipeline) {}

    public record Send(
            PipelineRef pipeline,
            String key,
            @Nullable String publisherToken,
            @Nullable JsonNode options) {}
}
