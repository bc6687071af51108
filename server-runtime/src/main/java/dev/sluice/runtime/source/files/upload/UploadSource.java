package dev.sluice.runtime.source.files.upload;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UploadApi.Upload;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.intake.UploadAttributes;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.GivenOptions;
import dev.sluice.runtime.source.files.upload.UploadStore.Stored;
import dev.sluice.runtime.source.spi.FileSink;
import dev.sluice.runtime.source.spi.Source;
import io.minio.MinioAsyncClient;
import io.minio.ObjectWriteResponse;
import io.minio.messages.Part;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resumable uploads. Every request can be repeated, and one upload makes one object version at most. */
public final class UploadSource implements Source {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int MOST_PARTS = 10_000;
    private static final int LONGEST_NAME = 255;
    private static final int SMALLEST_PART = 8 << 20;
    private static final long LARGEST_GIB = 500;
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);
    private static final Duration REMEMBERED_FOR = Duration.ofDays(90);
    /** Each part is held in memory on its way to the store. */
    private static final int PARTS_AT_ONCE = 8;

    private final UploadStore store;
    private final RawBucket bucket;
    private final MultipartUploads multipart;
    private final Tenants tenants;
    private final FileSink sink;
    private final HealthMonitor health;
    private final ReplacementCheck replacements;
    private final Semaphore partPermits = new Semaphore(PARTS_AT_ONCE, true);

    /** Throws an {@code ApiException} unless the caller may upload to this key in the place of the run. */
    @FunctionalInterface
    public interface ReplacementCheck {
        void require(String runId, ProjectRef project, String key);
    }

    public UploadSource(
            UploadStore store,
            MinioAsyncClient client,
            RawBucket bucket,
            Tenants tenants,
            FileSink sink,
            HealthMonitor health,
            ReplacementCheck replacements) {
        this.store = store;
        this.bucket = bucket;
        this.multipart = new MultipartUploads(client, bucket.name());
        this.tenants = tenants;
        this.sink = sink;
        this.health = health;
        this.replacements = replacements;
    }

    @Override
    public void addRoutes(Routes routes) {
        routes.serve(UploadApi.START, this::start);
        routes.receive(UploadApi.PART, (part, body, _) -> receive(part, body));
        routes.serve(UploadApi.COMPLETE, upload -> complete(store.require(upload.id())));
        routes.serve(UploadApi.GET, upload -> state(store.require(upload.id())).orElseThrow(UploadSource::expired));
        routes.serve(UploadApi.ABORT, upload -> {
            store.findOwn(upload.id()).ifPresent(this::abort);
            return new Endpoint.None();
        });
        routes.resolveSubject(part -> subject(part.id()), UploadApi.PART);
        routes.resolveSubject(upload -> subject(upload.id()), UploadApi.COMPLETE, UploadApi.GET, UploadApi.ABORT);
    }

    /** Another user's upload is treated as one that does not exist. */
    private RequestSubject subject(String id) {
        return store.findOwn(id)
                .flatMap(upload -> RawKeys.possibleProject(upload.key()))
                .map(RequestSubject::at)
                .orElse(RequestSubject.NONE);
    }

    private static UploadAttributes.@Nullable Sender sender(ProjectRef project) {
        Caller caller = Caller.current();
        String userId = caller.userId();
        return userId == null ? null : new UploadAttributes.Sender(userId, !caller.canInspect(project.organisation()));
    }

    /** Drops the parts of abandoned uploads, and forgets old ones. Any number of processes may do so at once. */
    public void expire(Instant now) {
        Instant idleSince = now.minus(ABANDONED_AFTER);
        for (Stored upload : store.unfinishedSince(idleSince)) {
            if (multipart.parts(upload).orElse(List.of()).stream()
                    .allMatch(part -> part.lastModified().toInstant().isBefore(idleSince))) {
                multipart.abort(upload);
                if (finished(upload).isEmpty()) {
                    store.forget(upload);
                }
            }
        }
        store.forgetFinishedBefore(now.minus(REMEMBERED_FOR));
    }

    private Upload start(UploadApi.NewUpload request) {
        String key = RawKeys.folderOf(tenants.require(request.project()).ref()) + request.path();
        check(request, key);
        var given = GivenOptions.of(
                request.options(), request.answers(), request.project().organisation());
        Optional<Stored> known = store.find(request.id());
        if (known.isPresent()) {
            if (!known.get().isCallers()
                    || !known.get().key().equals(key)
                    || known.get().size() != request.size()) {
                throw ApiException.conflict("The upload " + request.id() + " is of another file. Use a new id.");
            }
            Optional<Upload> state = state(known.get());
            if (state.isPresent()) {
                return state.get();
            }
            store.forget(known.get());
        }
        if (request.replaces() != null) {
            replacements.require(
                    request.replaces(), tenants.require(request.project()).ref(), key);
        }
        health.requireCapacity(request.size());
        int partSize = (int) Math.max(SMALLEST_PART, Math.ceilDiv(request.size(), MOST_PARTS));
        var upload = new Stored(
                request.id(),
                key,
                request.name() == null ? null : shownName(request.name()),
                request.size(),
                partSize,
                request.publisherToken(),
                Json.text(given.own()),
                Json.text(given.answers()),
                given.author(),
                request.replaces(),
                multipart.begin(key, request.id()),
                Instant.now(),
                null,
                sender(request.project()));
        if (!store.add(upload)) {
            multipart.abort(upload);
            return start(request);
        }
        return unfinished(upload, List.of());
    }

    private Endpoint.None receive(UploadApi.Part part, InputStream body) {
        Stored upload = store.require(part.id());
        if (part.number() < 1 || part.number() > upload.parts()) {
            throw ApiException.invalid("The upload's parts have the numbers 1 to " + upload.parts() + ".");
        }
        health.requireCapacity(upload.length(part.number()));
        try (var spooled = new SpooledPart(upload.length(part.number()))) {
            spooled.fill(body);
            forward(upload, part.number(), spooled);
            return new Endpoint.None();
        } catch (IOException e) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR,
                    "Sluice cannot write to its temporary folder. Check the free space there.");
        }
    }

    private void forward(Stored upload, int number, SpooledPart part) throws IOException {
        partPermits.acquireUninterruptibly();
        try {
            if (!multipart.put(upload, number, part.content())) {
                // Some stores go on listing an upload that they have dropped, so the next start would resume it again.
                if (finished(upload).isEmpty()) {
                    store.forget(upload);
                }
                throw expired();
            }
        } finally {
            partPermits.release();
        }
    }

    private Upload complete(Stored upload) {
        Optional<List<Part>> parts = upload.object() == null ? multipart.parts(upload) : Optional.empty();
        if (parts.isPresent()) {
            List<Integer> missing = unfinished(upload, parts.get()).missingParts();
            if (!missing.isEmpty()) {
                throw ApiException.conflict(
                        "Part " + missing.getFirst() + " of the upload has not arrived. Send it first.");
            }
            Optional<ObjectVersion> written =
                    multipart.complete(upload, parts.get()).flatMap(answer -> versionIn(answer, upload));
            if (written.isPresent()) {
                return finished(store.complete(upload, written.get())).orElseThrow();
            }
        }
        return finished(upload).orElseThrow(UploadSource::expired);
    }

    /** The version that the store has just named, whatever its listings say. Empty in a bucket without versions. */
    private Optional<ObjectVersion> versionIn(ObjectWriteResponse answer, Stored upload) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return ObjectVersion.idOf(upload.key(), answer.versionId())
                .map(id -> bucket.listedHistory(upload.key()).stream()
                        .map(BucketListing.Listed::version)
                        .filter(version -> version.id().equals(id))
                        .findFirst()
                        .or(() -> bucket.stat(upload.key(), answer.versionId(), now))
                        .orElseGet(() -> new ObjectVersion(
                                upload.key(), answer.versionId(), answer.etag(), upload.size(), now)));
    }

    private void abort(Stored upload) {
        multipart.abort(upload);
        if (finished(upload).isPresent()) {
            throw ApiException.conflict(
                    upload.key() + " has arrived whole, so the upload cannot be given up. Cancel its run instead.");
        }
        store.forget(upload);
    }

    /** Empty if the store has dropped its parts. */
    private Optional<Upload> state(Stored upload) {
        return upload.object() == null
                ? multipart
                        .parts(upload)
                        .map(parts -> unfinished(upload, parts))
                        .or(() -> finished(upload))
                : finished(upload);
    }

    /** Asks the bucket, since a crash can fall between completing an object and noting that. It needs no notification. */
    private Optional<Upload> finished(Stored upload) {
        return Optional.ofNullable(upload.object())
                .or(() -> bucket.versions(upload.key()).reversed().stream()
                        .filter(version -> version.size() == upload.size())
                        .filter(version ->
                                bucket.attribute(version, UploadStore.ATTRIBUTE).equals(Optional.of(upload.id())))
                        .findFirst()
                        .map(version -> store.complete(upload, version).object()))
                .map(object -> new Upload(
                        upload.id(),
                        upload.key(),
                        upload.size(),
                        upload.partSize(),
                        List.of(),
                        true,
                        sink.admit(object).orElse(null)));
    }

    private static Upload unfinished(Stored upload, List<Part> parts) {
        Set<Integer> arrived = parts.stream().map(Part::partNumber).collect(Collectors.toSet());
        List<Integer> missing = IntStream.rangeClosed(1, upload.parts())
                .filter(number -> !arrived.contains(number))
                .boxed()
                .toList();
        return new Upload(upload.id(), upload.key(), upload.size(), upload.partSize(), missing, false, null);
    }

    /** A name is shown in terminals and messages, so it is one short line. */
    private static @Nullable String shownName(String given) {
        String name = Values.truncate(RawKeys.fileName(given).replaceAll("[\\p{Cc}\\p{Cs}]", "_"), LONGEST_NAME);
        return name.isBlank() ? null : name;
    }

    private static void check(UploadApi.NewUpload request, String key) {
        if (!ID.matcher(request.id()).matches()) {
            throw ApiException.invalid("An upload's id must be a UUID.");
        }
        RawKeys.whyInvalid(key).ifPresent(fault -> {
            throw ApiException.invalid("The path cannot be an object's key: " + fault + ".");
        });
        if (request.size() < 0) {
            throw ApiException.invalid("size must not be negative.");
        }
        if (request.size() > LARGEST_GIB << 30) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The file is larger than " + LARGEST_GIB
                            + " GiB. Split it, or put it in the bucket with an S3 client.");
        }
        RawBucketRoutes.checkToken(request.publisherToken());
    }

    /** A service error, because the way out is the same: a client starts the upload again and sends what is missing. */
    private static ApiException expired() {
        return new ApiException(
                ErrorCode.SERVICE_ERROR, "The object store has dropped this upload's parts. Begin it again.");
    }
}
