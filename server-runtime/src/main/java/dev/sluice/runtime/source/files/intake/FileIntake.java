package dev.sluice.runtime.source.files.intake;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.GivenOptions;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.files.run.RunRequest;
import dev.sluice.runtime.source.files.run.RunRoutes;
import dev.sluice.runtime.source.spi.FileSink;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Makes a run for each object that asks for one. An object may be reported any number of times. Thread-safe. */
public final class FileIntake implements FileSink, RunRoutes.Rerouting {
    static final int MAX_PER_TRANSACTION = 32;
    private static final Duration NOTIFICATION_DELAY = Duration.ofSeconds(3);

    private final FileRouter router;
    private final ProjectFolders folders;
    private final Pipelines pipelines;
    private final RunAdmission admission;
    private final UploadAttributes.Lookup attributes;
    private final Duration grace;
    /** Metadata that {@linkplain FileRouter.Wait waits}, and since when. A restart forgets it; the sweep then brings it again. */
    private final Map<ObjectVersion, Instant> waiting = new ConcurrentHashMap<>();

    FileIntake(
            FileRouter router,
            ProjectFolders folders,
            Pipelines pipelines,
            RunAdmission admission,
            UploadAttributes.Lookup attributes,
            Duration grace) {
        this.router = router;
        this.folders = folders;
        this.pipelines = pipelines;
        this.admission = admission;
        this.attributes = attributes;
        this.grace = grace;
    }

    @Override
    public Optional<String> admit(ObjectVersion object) {
        if (!RawName.of(object.key()).startsRun()) {
            return Optional.empty();
        }
        Optional<String> runId = Optional.ofNullable(
                        admission.runsTriggeredBy(List.of(object)).get(object.id()))
                .or(() -> routeAndAdmit(object));
        runId.ifPresent(_ -> waiting.remove(object));
        return runId;
    }

    /** Takes each in turn. Files that are named by the convention and come in a row share a transaction. */
    void admitAll(List<ObjectVersion> objects) {
        pipelines.refresh();
        List<RunRequest> together = new ArrayList<>();
        for (ObjectVersion object : objects) {
            boolean conventional = RawName.of(object.key()) instanceof RawName.Conventional;
            if (!conventional || together.size() == MAX_PER_TRANSACTION) {
                admission.offerAll(List.copyOf(together));
                together.clear();
            }
            if (conventional) {
                UploadAttributes given = attributes.of(object);
                together.add(request(object, route(object, given), given));
            } else {
                admit(object);
            }
        }
        admission.offerAll(together);
    }

    /** Loads an object into a pipeline, whatever its name says. Returns the run's id. */
    public String sendToPipeline(ObjectVersion object, LivePipeline pipeline, UploadAttributes given) {
        if (RawName.of(object.key()) instanceof RawName.MetadataName) {
            throw ApiException.invalid(object.key() + " is a metadata file. Send the file that holds the data.");
        }
        folders.whyForbidden(object.key(), pipeline).ifPresent(reason -> {
            throw ApiException.invalid(reason);
        });
        return admission.createOrConflict(new RunRequest(
                new Run.Origin(object, pipeline.id(), null),
                nameOf(object, attributes.of(object)),
                pipeline,
                Optional.ofNullable(given.publisherToken()).stream().toList(),
                given.options(),
                new RunRequest.SingleFile(object)));
    }

    @Override
    public void tryAgain(Run.Origin origin, GivenOptions options) {
        UploadAttributes uploaded = attributes.of(origin.object());
        var given = new UploadAttributes(uploaded.name(), null, options, uploaded.sender());
        if (origin.sentTo() == null) {
            admission.createOrConflict(request(origin.object(), route(origin.object(), given), given));
        } else {
            sendToPipeline(
                    origin.object(),
                    pipelines
                            .byId(origin.sentTo())
                            .orElseThrow(() -> ApiException.notFound("The run's pipeline no longer exists.")),
                    given);
        }
    }

    /** Those of the versions that ask for a run and have none, oldest first. */
    List<ObjectVersion> withoutRun(List<ObjectVersion> versions) {
        List<ObjectVersion> startingRuns = versions.stream()
                .filter(version -> RawName.of(version.key()).startsRun())
                .toList();
        Map<String, String> withRun = admission.runsTriggeredBy(startingRuns);
        return startingRuns.stream()
                .filter(version -> !withRun.containsKey(version.id()))
                .sorted(Comparator.comparing(ObjectVersion::time))
                .toList();
    }

    List<ObjectVersion> waitingForData() {
        return List.copyOf(waiting.keySet());
    }

    private Optional<String> routeAndAdmit(ObjectVersion object) {
        Instant now = Instant.now();
        pipelines.refresh();
        UploadAttributes given = attributes.of(object);
        FileRouter.Route route = route(object, given);
        Duration wait = switch (route.waitsFor()) {
            case NOTHING -> Duration.ZERO;
            case DATA -> grace;
            case NOTIFICATIONS -> NOTIFICATION_DELAY;
        };
        return wait.isPositive()
                        && now.isBefore(
                                waiting.computeIfAbsent(object, _ -> now).plus(wait))
                ? Optional.empty()
                : Optional.of(admission.offer(request(object, route, given)));
    }

    private FileRouter.Route route(ObjectVersion object, UploadAttributes given) {
        UploadAttributes.Sender sender = given.sender();
        FileRouter.Route route = router.route(object, sender != null);
        if (sender == null
                || !sender.ownFilesOnly()
                || request(object, route, given).objects().stream()
                        .allMatch(data -> data.equals(object)
                                || sender.userId().equals(attributes.of(data).senderId()))) {
            return route;
        }
        return new FileRouter.Route(
                route.pipeline(),
                route.token(),
                new RunRequest.Refused(
                        "It names a file that someone else put in the bucket, and an uploader may load only their own. Upload the files together with their metadata file."),
                FileRouter.Wait.NOTHING);
    }

    private RunRequest request(ObjectVersion object, FileRouter.Route route, UploadAttributes given) {
        List<String> tokens = Stream.concat(Stream.ofNullable(route.token()), Stream.ofNullable(given.publisherToken()))
                .distinct()
                .toList();
        return new RunRequest(
                new Run.Origin(object, null, given.senderId()),
                switch (route.work()) {
                    case RunRequest.SingleFile(ObjectVersion data) ->
                        nameOf(data, data.equals(object) ? given : attributes.of(data));
                    case RunRequest.Directory directory -> nameOf(directory);
                    case RunRequest.Refused _ -> nameOf(object, given);
                },
                route.pipeline(),
                tokens,
                given.options(),
                route.work());
    }

    private static String nameOf(ObjectVersion object, UploadAttributes given) {
        return Objects.requireNonNullElse(given.name(), RawKeys.fileName(object.key()));
    }

    /** A directory that an upload made up means nothing to its sender, who chose a folder or some files. */
    private static String nameOf(RunRequest.Directory directory) {
        if (!RawNameConvention.isGeneratedDirectory(directory.path())) {
            return RawKeys.lastPart(directory.path());
        }
        List<String> chosen = directory.objects().stream()
                .map(object -> object.key().substring(directory.path().length()).replaceFirst("(?s)/.*", "/"))
                .distinct()
                .toList();
        return chosen.getFirst() + (chosen.size() == 1 ? "" : " and " + (chosen.size() - 1) + " more");
    }
}
