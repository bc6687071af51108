package dev.sluice.benchmarks.faults;

import com.mongodb.client.MongoCollection;
import dev.sluice.benchmarks.faults.Fault.Component;
import dev.sluice.benchmarks.faults.PullObserver.OpenPull;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.ChildServer;
import dev.sluice.benchmarks.harness.DatabaseServer;
import dev.sluice.benchmarks.harness.MariaDbServer;
import dev.sluice.benchmarks.harness.PostgresServer;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.benchmarks.harness.SftpServer;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.source.FileSelection.Afterwards;
import dev.sluice.runtime.ops.backup.PausedProcesses;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bson.Document;

/**
 * Has a runtime pull from a folder, OpenSSH, PostgreSQL and MariaDB while they are written to, kills and freezes it and the
 * servers during pulls, and then accounts for every record. No target has keys, so that a doubled record shows.
 */
final class PullFaultRun implements AutoCloseable {
    /** The runtime's MongoDB is also the target. Temporal takes no part in a pull. */
    static final List<Component> COMPONENTS = List.of(
            Component.RUNTIME,
            Component.MONGODB,
            Component.MINIO,
            Component.OPENSSH,
            Component.POSTGRESQL,
            Component.MARIADB);

    static final String FOLDER = "folder";

    /** A writer begins no more while this many of its records are on their way, so that a slow machine keeps up. */
    private static final int MOST_ON_THEIR_WAY = 5000;

    private static final Duration AIM_POLL = Duration.ofMillis(5);

    private final BenchRuntime runtime;
    private final Consumer<String> progress;
    private final Map<Component, ChildServer> servers = new EnumMap<>(Component.class);
    private final List<SourceWriter> writers = new ArrayList<>();
    private final Senders senders = new Senders();
    private final PullObserver pulls;

    /**
     * What one fault did.
     *
     * @param hit the pulls that were under way at that moment, and depend on the process
     * @param brokenOff how many of them failed, or were taken over
     * @param recovery the seconds from the fault's end until each source that depends on the process had pulled again
     */
    record Outcome(List<OpenPull> hit, long brokenOff, double recovery) {}

    /** Takes a runtime that nobody else uses. */
    PullFaultRun(BenchRuntime runtime, Consumer<String> progress) {
        this.runtime = runtime;
        this.progress = progress;
        this.pulls = new PullObserver(runtime);
    }

    /** A fault of a source's server waits for a pull of that source. For the other faults, the sources take turns. */
    List<Outcome> run(long seed, List<Fault> plan) throws Exception {
        setUp(new Random(seed));
        senders.start(() -> {
            while (senders.goOn()) {
                senders.await("the Overview", () -> {
                    noteDeliveries();
                    return true;
                });
                Thread.sleep(Duration.ofSeconds(1));
            }
            return "deliveries";
        });
        var injector = new FaultInjector(runtime, servers, senders);
        List<Outcome> outcomes = new ArrayList<>();
        int turn = 0;
        for (Fault fault : plan) {
            List<String> affected = servers.containsKey(fault.component())
                    ? List.of(fault.component().code())
                    : sources();
            String aim = affected.get(affected.size() == 1 ? 0 : turn++ % affected.size());
            // A database has often sent all its rows by the time that a pull stores the first.
            boolean storing = servers.get(fault.component()) instanceof DatabaseServer
                    ? outcomes.size() % 2 == 1
                    : outcomes.size() % 3 != 2;
            List<OpenPull> hit = new ArrayList<>();
            injector.inject(fault, () -> pauseDuringPull(aim, storing, fault.delay(), affected, hit));
            long ended = System.nanoTime();
            injector.awaitServices();
            awaitPulls(affected);
            double recovery = Rounds.secondsSince(ended);
            var outcome =
                    new Outcome(hit, hit.stream().filter(pulls::wasBrokenOff).count(), recovery);
            outcomes.add(outcome);
            progress.accept(String.format(
                    Locale.ROOT,
                    "%3d. %s, during pulls of %s: %d broken off, pulling again after %.1f s",
                    outcomes.size(),
                    fault,
                    hit.stream()
                            .map(pull -> pull.source() + (pull.storing() ? " (storing)" : ""))
                            .toList(),
                    outcome.brokenOff(),
                    recovery));
        }
        senders.finish();
        for (SourceWriter writer : writers) {
            writer.finish();
        }
        return outcomes;
    }

    /** Waits for the rest to be pulled and loaded, and returns the discrepancies that remain after the timeout. */
    List<String> settle() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + Senders.TIMEOUT.toNanos();
        senders.becomesTrue(() -> {
            noteDeliveries();
            return writers.stream().allMatch(writer -> writer.delivered >= writer.written.size());
        });
        // A pull that takes something again would do so now.
        awaitPulls(sources());
        while (true) {
            List<String> discrepancies = discrepancies();
            // Receipts and totals follow their records by a moment.
            if (discrepancies.isEmpty() || System.nanoTime() - deadline > 0) {
                return discrepancies;
            }
            Thread.sleep(Duration.ofSeconds(1));
        }
    }

    /** The discrepancies at this moment. */
    List<String> discrepancies() throws IOException {
        Map<PipelineRef, OverviewApi.PipelineFigures> figures = figures();
        List<String> all = new ArrayList<>();
        for (SourceWriter writer : writers) {
            all.addAll(PullReconciler.of(
                    runtime.api(),
                    writer,
                    target(writer.name),
                    Objects.requireNonNull(figures.get(writer.pipeline()))));
        }
        return all;
    }

    List<SourceWriter> writers() {
        return writers;
    }

    MongoCollection<Document> target(String source) {
        return runtime.data(writers.getFirst().pipeline().project()).getCollection(source);
    }

    @Override
    public void close() {
        senders.close();
        pulls.close();
        servers.values().forEach(ChildServer::close);
    }

    /** A source, its connector and its server share a name. One table has a primary key, and the other has none. */
    private void setUp(Random seeds) throws Exception {
        String sftp = Component.OPENSSH.code();
        var openSsh = add(Component.OPENSSH, new SftpServer());
        writers.add(new FolderWriter(
                FOLDER, "local-folder", Files.createDirectory(runtime.scratch(FOLDER)), Afterwards.MOVE));
        writers.add(new FolderWriter(sftp, sftp, openSsh.files(), Afterwards.LEAVE));
        var mariaDb = add(Component.MARIADB, new MariaDbServer());
        var postgres = add(Component.POSTGRESQL, new PostgresServer());
        writers.add(new TableWriter(
                Component.POSTGRESQL.code(),
                postgres,
                "uid text PRIMARY KEY, note text, stamp timestamptz NOT NULL DEFAULT date_trunc('second', now())"));
        writers.add(new TableWriter(
                Component.MARIADB.code(),
                mariaDb,
                "uid text, note text, stamp timestamp NOT NULL DEFAULT current_timestamp"));
        for (SourceWriter writer : writers) {
            writer.start(senders, () -> awaitRoom(writer), seeds);
        }
        runtime.apply(Json.text(Map.of(
                "organisation",
                "bench",
                "project",
                "pulls",
                "connectors",
                Map.of(
                        sftp,
                        openSsh.connector(),
                        Component.POSTGRESQL.code(),
                        Map.of("type", "postgres", "url", postgres.url()),
                        Component.MARIADB.code(),
                        Map.of("type", "mysql", "url", mariaDb.url())),
                "pipelines",
                writers.stream().map(PullFaultRun::pipeline).toList())));
    }

    /** Returns whether the writer is to go on. */
    private boolean awaitRoom(SourceWriter writer) throws InterruptedException {
        while (senders.goOn() && writer.written.size() - writer.delivered >= MOST_ON_THEIR_WAY) {
            Thread.sleep(100);
        }
        return senders.goOn();
    }

    private void noteDeliveries() {
        Map<PipelineRef, OverviewApi.PipelineFigures> figures = figures();
        for (SourceWriter writer : writers) {
            writer.delivered = Objects.requireNonNull(figures.get(writer.pipeline()))
                    .counts()
                    .delivered();
        }
    }

    private Map<PipelineRef, OverviewApi.PipelineFigures> figures() {
        return runtime
                .api()
                .call(OverviewApi.FIGURES, new OverviewApi.Query(TrafficApi.Period.DAY))
                .pipelines()
                .stream()
                .collect(Collectors.toMap(pipeline -> pipeline.summary().pipeline(), pipeline -> pipeline));
    }

    private <T extends ChildServer> T add(Component component, T server) {
        servers.put(component, server);
        return server;
    }

    private static Map<String, Object> pipeline(SourceWriter writer) {
        return Map.of(
                "pipelineCode", writer.name,
                "sources", Map.of(writer.name, writer.source()),
                "startNodeId", "store",
                "nodes", Map.of("store", Map.of("type", "end", "target_id", "out")),
                "targets", Map.of("out", Map.of("connector", "local-mongodb", "collection", writer.name)));
    }

    /**
     * The pull cannot end while the runtime is paused. If it has ended before, the next is tried with half the delay. The
     * pulls of the {@code affected} sources that are under way are added to {@code hit}.
     */
    private PausedProcesses pauseDuringPull(
            String source, boolean storing, Duration firstDelay, List<String> affected, List<OpenPull> hit)
            throws IOException, InterruptedException {
        List<Long> pid = List.of(Objects.requireNonNull(runtime.processes().get(Component.RUNTIME.code()))
                .pid());
        Predicate<OpenPull> wanted = pull -> pull.source().equals(source) && pull.storing() == storing;
        long deadline = System.nanoTime() + Senders.TIMEOUT.toNanos();
        Duration delay = firstDelay;
        while (System.nanoTime() - deadline < 0) {
            if (pulls.underWay(source).filter(wanted).isPresent()) {
                Thread.sleep(delay);
                delay = delay.dividedBy(2);
                var pause = new PausedProcesses(pid);
                List<OpenPull> open = affected.stream()
                        .flatMap(each -> pulls.underWay(each).stream())
                        .toList();
                if (open.stream().anyMatch(wanted)) {
                    hit.addAll(open);
                    return pause;
                }
                pause.close();
            }
            senders.rethrowFailure();
            Thread.sleep(AIM_POLL);
        }
        throw new IllegalStateException("No pull of " + source + " was found at work. " + states());
    }

    private void awaitPulls(List<String> sources) throws InterruptedException {
        Instant since = Instant.now();
        Set<String> waiting = new HashSet<>(sources);
        if (!senders.becomesTrue(() -> {
            waiting.removeIf(source -> pulls.hasPulledSince(source, since));
            return waiting.isEmpty();
        })) {
            throw new IllegalStateException(waiting + " did not pull again. " + states());
        }
    }

    private List<String> sources() {
        return writers.stream().map(writer -> writer.name).toList();
    }

    private SourceApi.Sources states() {
        return runtime.api().call(SourceApi.LIST, new SourceApi.Scope(null, null));
    }
}
