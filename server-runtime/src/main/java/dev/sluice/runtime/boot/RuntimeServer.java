package dev.sluice.runtime.boot;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.migration.Migrations;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.HomeLock;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.platform.mongo.AbandonedTransactions;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.queue.EmbeddedBroker;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.service.MinioService;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Supervisor;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.platform.startup.ListenerPlan;
import dev.sluice.runtime.platform.startup.ServicePlan;
import dev.sluice.runtime.platform.startup.ServiceStates;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.temporal.Temporal;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts a runtime: locks its home, starts and connects its services, migrates the data, and starts the features. One
 * thread starts and closes it, and any may ask it to stop. Closing undoes a partial start too.
 */
public final class RuntimeServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RuntimeServer.class);

    private final Home home;
    private final Settings settings;
    private final Consumer<String> notices;
    private final Supervisor supervisor;
    private final CountDownLatch stopRequested = new CountDownLatch(1);
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private boolean logging;

    /** {@code notices} takes lines for the person who started the runtime. */
    public RuntimeServer(Home home, Settings settings, Map<String, String> environment, Consumer<String> notices) {
        this.home = home;
        this.settings = settings;
        this.notices = notices;
        this.supervisor = new Supervisor(home, environment, notices);
    }

    /** Returns when the runtime answers. Throws a {@link SetupException} for a problem that its owner must fix. */
    public RuntimeAddress start() throws InterruptedException {
        HomeLock lock = lockHome();
        OrphanedServices.end(home, notices);
        Secrets secrets = new Secrets(home, settings.secrets());
        var ports = new Ports(home, notices);
        ServicePlan plan =
                new ServicePlan(settings, secrets, ports, ListenerPlan.of(home, settings.server(), ports, notices));
        plan.warning().ifPresent(notices);
        Platform platform = connect(plan, secrets.vault());
        Features.start(platform, notices, this::open, this::requestStop);
        open(platform.temporal()::stopWorkers);
        open(platform.fileQueue()::stopConsuming);

        lock.announce(plan.listeners().localUrl());
        open(() -> lock.announce(null));
        LOG.info("Sluice is ready at {}", plan.listeners().url());
        return new RuntimeAddress(
                URI.create(plan.listeners().localUrl()), plan.credentials().adminToken(), null, home.adminTokenFile());
    }

    /** Logs the stack trace, if the start got far enough to open the log. */
    public void logFailure(Throwable e) {
        if (logging) {
            LOG.error("Sluice cannot go on.", e);
        }
    }

    public void requestStop() {
        supervisor.stopRestarting();
        stopRequested.countDown();
    }

    public void awaitStopRequest() throws InterruptedException {
        stopRequested.await();
    }

    @Override
    public void close() {
        requestStop();
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the runtime did not stop cleanly.", e);
            }
        }
    }

    private HomeLock lockHome() {
        HomeFormat.check(home);
        HomeLock lock = open(HomeLock.acquire(home));
        lock.announce(null);
        HomeFormat.initialize(home);
        RuntimeLog.writeTo(home);
        logging = true;
        LOG.info("Sluice is starting in {}", home.root());
        open(() -> LOG.info("Sluice has stopped."));
        return lock;
    }

    private Platform connect(ServicePlan plan, Vault vault) throws InterruptedException {
        Credentials credentials = plan.credentials();
        open(supervisor).start(plan.managed());
        if (settings.activemq().url() == null) {
            open(new EmbeddedBroker(credentials.activemq(), home.data().resolve("activemq")));
        }
        Duration longestWait = Duration.ofMillis(settings.schedule().checkFileNotifierQueue());
        // These clients connect on first use, so they are created while the services start.
        ObjectStore objects = open(new ObjectStore(credentials.s3()));
        Temporal temporal = open(new Temporal(
                credentials.temporalAddress(),
                settings.temporal().namespace(),
                settings.temporal().access()));
        FileQueue fileQueue = open(new FileQueue(credentials.activemq(), longestWait));
        supervisor.awaitReady();
        Mongo mongo = open(Mongo.open(credentials.mongoUri(), vault));
        HomeFormat.upgrade(home);
        // Before the migration, which may be long or break off, as the services already run with these.
        credentials.writeTo(home);
        Scheduler scheduler = open(new Scheduler());
        new AbandonedTransactions(mongo).start(scheduler);
        // Some migration steps read raw files, so the object store must answer first.
        objects.createBuckets();
        Migrations.run(home, plan, vault, mongo, objects, scheduler, notices);
        if (settings.objectStore().endpoint() == null) {
            objects.watchRawBucket(MinioService.WEBHOOK_ARN);
        }
        var health = new HealthMonitor(mongo.probe(), DiskSpace.of(home, settings));
        health.start(scheduler, objects.probe(), temporal.probe());
        var states = new ServiceStates(supervisor, credentials, mongo, objects, temporal, fileQueue);
        return new Platform(
                home, settings, plan, vault, scheduler, mongo, objects, temporal, fileQueue, health, states);
    }

    private <T extends AutoCloseable> T open(T part) {
        opened.push(part);
        return part;
    }
}
