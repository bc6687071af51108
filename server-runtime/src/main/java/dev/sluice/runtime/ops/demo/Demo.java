package dev.sluice.runtime.ops.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads the sample project through the same routes as any client. A second run sends only what an interrupted first
 * one left out, and never touches a pipeline that someone has edited or a project that is someone's own.
 *
 * @param home null if the runtime is on another machine, where the demo cannot make a folder to watch
 */
public record Demo(AdminApi api, URI runtime, @Nullable Home home, Consumer<String> progress) {
    private static final Duration FEED = Duration.ofMinutes(5);
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofMillis(200);

    /** A cause of open failures in one pipeline. */
    public record OpenCause(PipelineRef pipeline, long count, String cause) {}

    public record Report(List<RunApi.Receipt> receipts, List<OpenCause> causes) {}

    /** Returns when every sample has been delivered, filtered or logged. */
    public Report load() throws InterruptedException {
        CatalogApi.Project project = project();
        PipelineRef trades = project.project().pipeline(SampleData.EVENT_PIPELINE);
        SampleData samples = new SampleData();
        List<SampleData.File> files = samples.files();
        List<SampleData.File> unsent =
                files.stream().filter(file -> receipt(project, file).isEmpty()).toList();
        if (unsent.isEmpty()) {
            progress.accept("The samples are already in " + project.project() + ".");
        }
        // Events go first, so a file's receipt shows that they are done.
        if (unsent.size() == files.size()) {
            SampleData.Events events = samples.trades(Instant.now());
            progress.accept("Sending " + events.events().size() + " events to " + trades + ".");
            try (var sender = new DemoEventSender(api, runtime, trades)) {
                sender.send("sluice-demo", events.events());
            }
            await("The sample events", () -> Optional.of(failures(trades)).filter(count -> count >= events.faulty()));
        }
        PipelineRef rates = project.project().pipeline(DemoFolder.PIPELINE);
        Optional<DemoFolder> watched = folder().filter(folder -> folder.isWatchedBy(api, rates));
        for (SampleData.File file : unsent) {
            if (watched.isPresent() && file.pipeline().equals(DemoFolder.PIPELINE)) {
                progress.accept("Putting " + file.name() + " in a watched folder.");
                watched.get().put(file);
                api.call(SourceApi.PULL, new SourceApi.PullRequest(rates, null));
            } else {
                progress.accept("Uploading " + file.name() + ".");
                upload(project, file);
            }
        }
        List<RunApi.Receipt> receipts = new ArrayList<>();
        for (SampleData.File file : files) {
            receipts.add(await(
                    file.name(),
                    () -> receipt(project, file).filter(run -> !run.status().isActive())));
        }
        watched.ifPresent(folder -> progress.accept("While Sluice runs, " + rates + " loads the files that you drop in "
                + folder.path() + ". Try " + folder.path().relativize(folder.example()) + " from there."));
        return new Report(receipts, openCauses(project));
    }

    /** Sends new trades every second for a few minutes, so that there is traffic to watch. An interrupt ends it. */
    public void feed() throws InterruptedException {
        PipelineRef trades = project().project().pipeline(SampleData.EVENT_PIPELINE);
        progress.accept("Sending live trades to " + trades + " for " + FEED.toMinutes() + " minutes.");
        SampleData samples = new SampleData();
        Instant end = Instant.now().plus(FEED);
        try (var sender = new DemoEventSender(api, runtime, trades)) {
            for (Instant now = Instant.now(); now.isBefore(end); now = Instant.now()) {
                sender.send("sluice-demo-" + now, samples.tradesOfSecond(now));
                Thread.sleep(Duration.between(
                        Instant.now(), now.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1)));
            }
        }
    }

    /** Finds the sample project by its display name, or creates it. If its code is taken, a number is added. */
    private CatalogApi.Project project() {
        ObjectNode bundle = bundle();
        ObjectNode described = (ObjectNode) bundle.path("project");
        ProjectRef usual = Bundle.projectOf(bundle).orElseThrow();
        for (int number = 1; ; number++) {
            ProjectRef ref = number == 1 ? usual : new ProjectRef(usual.organisation(), usual.project() + "-" + number);
            Optional<CatalogApi.Project> found = find(ref);
            if (found.isEmpty()) {
                progress.accept("Creating the sample project " + ref + ".");
                described.put("code", ref.project());
                folder().ifPresent(folder -> watch(folder, bundle));
                api.call(CatalogApi.APPLY, new CatalogApi.BundleBody(bundle));
                return find(ref).orElseThrow();
            }
            if (found.get().name().equals(described.path("name").asText())) {
                return found.get();
            }
        }
    }

    private Optional<DemoFolder> folder() {
        return Optional.ofNullable(home).map(DemoFolder::beside);
    }

    private void watch(DemoFolder folder, ObjectNode bundle) {
        try {
            folder.addTo(bundle);
        } catch (IOException e) {
            progress.accept(folder.path() + " cannot be written, so the sample project watches no folder.");
        }
    }

    private Optional<CatalogApi.Project> find(ProjectRef ref) {
        return api.call(CatalogApi.CATALOG).organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .filter(project -> project.project().equals(ref))
                .findFirst();
    }

    private void upload(CatalogApi.Project project, SampleData.File file) {

        // With the same id, an upload that is repeated makes no second object.
        String id = UUID.nameUUIDFromBytes((project.projectId() + file.name()).getBytes(StandardCharsets.UTF_8))
                .toString();
        PipelineRef pipeline = project.project().pipeline(file.pipeline());
        new Uploader(api, Duration.ZERO).send(Transfer.ofText(id, pipeline, file.name(), file.text()), _ -> {});
    }

    private Optional<RunApi.Receipt> receipt(CatalogApi.Project project, SampleData.File file) {
        var query =
                new RunApi.Query(project.project().pipeline(file.pipeline()), null, null, null, file.name(), null, 1);
        return api.call(RunApi.LIST, query).runs().stream().findFirst();
    }

    private long failures(PipelineRef pipeline) {
        return api.call(FailureApi.CAUSES, Selection.of(pipeline.toString())).total();
    }

    private List<OpenCause> openCauses(CatalogApi.Project project) {
        return project.pipelines().stream()
                .map(CatalogApi.PipelineSummary::pipeline)
                .flatMap(pipeline -> api
                        .call(
                                FailureApi.CAUSES,
                                Selection.of(pipeline.toString()).withStatuses(FailureStatus.OPEN))
                        .causes()
                        .stream()
                        .map(cause -> new OpenCause(pipeline, cause.count(), cause.title())))
                .sorted(Comparator.comparingLong(OpenCause::count).reversed())
                .toList();
    }

    private static <T> T await(String what, Supplier<Optional<T>> result) throws InterruptedException {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        while (System.nanoTime() - deadline < 0) {
            Optional<T> found = result.get();
            if (found.isPresent()) {
                return found.get();
            }
            Thread.sleep(POLL);
        }
        throw new ApiException(
                ErrorCode.SERVICE_ERROR,
                what + " did not go through in " + LIMIT.toMinutes()
                        + " minutes. Look for the cause with: sluice doctor");
    }

    private static ObjectNode bundle() {
        try (InputStream yaml = Objects.requireNonNull(Demo.class.getResourceAsStream("markets.yaml"))) {
            return (ObjectNode) Json.parseDocument(new String(yaml.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException | MalformedJsonException e) {
            throw new IllegalStateException("The sample project is damaged.", e);
        }
    }
}
