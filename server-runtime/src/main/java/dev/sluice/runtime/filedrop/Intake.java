package dev.sluice.runtime.filedrop;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.read.FileOptions;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.raw.ObjectVersion;
import dev.sluice.runtime.run.Admission;
import dev.sluice.runtime.run.Draft;
import dev.sluice.runtime.run.Run;
import dev.sluice.runtime.run.Runs;
import dev.sluice.runtime.source.spi.FileSink;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The one door between objects and runs. An object may be brought any number of times. Thread-safe. */
public final class Intake implements FileSink, Runs.Rerouting {
    static final int MOST_TOGETHER = 32;

    private final Router router;
    private final Territory territory;
    private final Pipelines pipelines;
    private final Admission admission;
    private final Extras.Source extras;
    private final Duration grace;
    /** Metadata whose data has not come, and until when it may. A restart forgets it; the sweep then brings it again. */
    private final Map<ObjectVersion, Instant> waiting = new ConcurrentHashMap<>();

    Intake(
            Router router,
            Territory territory,
            Pipelines pipelines,
            Admission admission,
            Extras.Source extras,
            Duration grace) {
        this.router = router;
        this.territory = territory;
        this.pipelines = pipelines;
        this.admission = admission;
        this.extras = extras;
        this.grace = grace;
    }

    @Override
    public Optional<String> take(ObjectVersion object) {
        if (!RawName.of(object.key()).asksForRun()) {
            return Optional.empty();
        }
        Optional<String> runId = Optional.ofNullable(
                        admission.runsAskedForBy(List.of(object)).get(object.id()))
                .or(() -> admit(object));
        runId.ifPresent(_ -> waiting.remove(object));
        return runId;
    }

    /** Takes each in turn. Files that are named by the convention and come in a row share a transaction. */
    void takeAll(List<ObjectVersion> objects) {
        pipelines.refresh();
        List<Draft> together = new ArrayList<>();
        for (ObjectVersion object : objects) {
            boolean conventional = RawName.of(object.key()) instanceof RawName.Conventional;
            if (!conventional || together.size() == MOST_TOGETHER) {
                admission.offerAll(List.copyOf(together));
                together.clear();
            }
            if (conventional) {
                Extras given = extras.of(object);
                together.add(draft(object, route(object, given), given));
            } else {
                take(object);
            }
        }
        admission.offerAll(together);
    }

    /** Loads an object into a pipeline, whatever its name says. Returns the run's id. */
    public String send(ObjectVersion object, LivePipeline pipeline, Extras given) {
        if (RawName.of(object.key()) instanceof RawName.MetadataName) {
            throw ApiException.invalid(object.key() + " is a metadata file. Send the file that holds the data.");
        }
        territory.trespass(object.key(), pipeline).ifPresent(reason -> {
            throw ApiException.invalid(reason);
        });
        return admission.insist(new Draft(
                new Run.Origin(object, pipeline.id(), null),
                pipeline,
                Optional.ofNullable(given.publisherToken()).stream().toList(),
                given.options(),
                new Draft.One(object)));
    }

    @Override
    public void tryAgain(Run.Origin origin, FileOptions options) {
        var given = new Extras(null, options, extras.of(origin.object()).sender());
        if (origin.sentTo() == null) {
            admission.insist(draft(origin.object(), route(origin.object(), given), given));
        } else {
            send(
                    origin.object(),
                    pipelines
                            .byId(origin.sentTo())
                            .orElseThrow(() -> ApiException.notFound("The run's pipeline no longer exists.")),
                    given);
        }
    }

    /** Those of the versions that ask for a run and have none, oldest first. */
    List<ObjectVersion> unanswered(List<ObjectVersion> versions) {
        List<ObjectVersion> asking = versions.stream()
                .filter(version -> RawName.of(version.key()).asksForRun())
                .toList();
        Map<String, String> answered = admission.runsAskedForBy(asking);
        return asking.stream()
                .filter(version -> !answered.containsKey(version.id()))
                .sorted(Comparator.comparing(ObjectVersion::time))
                .toList();
    }

    List<ObjectVersion> waitingForData() {
        return List.copyOf(waiting.keySet());
    }

    private Optional<String> admit(ObjectVersion object) {
        Instant now = Instant.now();
        pipelines.refresh();
        Extras given = extras.of(object);
        Router.Route route = route(object, given);
        return route.lacksData() && now.isBefore(waiting.computeIfAbsent(object, _ -> now.plus(grace)))
                ? Optional.empty()
                : Optional.of(admission.offer(draft(object, route, given)));
    }

    private Router.Route route(ObjectVersion object, Extras given) {
        Extras.Sender sender = given.sender();
        Router.Route route = router.route(object, sender != null);
        if (sender == null
                || !sender.ownFilesOnly()
                || draft(object, route, given).objects().stream()
                        .allMatch(data -> data.equals(object)
                                || sender.userId().equals(extras.of(data).senderId()))) {
            return route;
        }
        return new Router.Route(
                route.pipeline(),
                route.token(),
                new Draft.Refused(
                        "It names a file that someone else put in the bucket, and an uploader may load only their own. Upload the files together with their metadata file."),
                false);
    }

    private static Draft draft(ObjectVersion object, Router.Route route, Extras given) {
        List<String> tokens = Stream.concat(Stream.ofNullable(route.token()), Stream.ofNullable(given.publisherToken()))
                .distinct()
                .toList();
        return new Draft(
                new Run.Origin(object, null, given.senderId()),
                route.pipeline(),
                tokens,
                given.options(),
                route.work());
    }
}
