package dev.sluice.runtime.source.events;

import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.source.spi.EventSink;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;

/** The inbox, and the parts that turn its events into batches and workflows, wired together. */
public final class EventsModule implements AutoCloseable {
    private final Settings settings;
    private final Workflows workflows;
    private final Inbox inbox;
    private final IdempotencyKeys keys;
    private final InboxWriter writer;
    private final InboxWriter atomicWriter;
    private final EventDispatcher dispatcher;

    public EventsModule(Settings settings, Mongo mongo, Workflows workflows) {
        this.settings = settings;
        this.workflows = workflows;
        inbox = new Inbox(mongo.database());
        keys = new IdempotencyKeys(mongo.database());
        writer = new InboxWriter(inbox::add, keys, workflows.scheduler());
        atomicWriter = new InboxWriter(events -> inbox.addAtomically(mongo, events), keys, workflows.scheduler());
        dispatcher = new EventDispatcher(inbox, workflows, settings.events().maxBacklog());
    }

    public EventSink sink(HealthMonitor health) {
        return new InboxSink(workflows.pipelines(), new EventIdGenerator(), dispatcher, writer, atomicWriter, health);
    }

    public void register(BatchRunner runner, EventSamples samples) {
        Duration outageTimeout = Duration.ofSeconds(settings.delivery().outageSeconds());
        workflows
                .temporal()
                .register(
                        EventWorkflow.Definition.class,
                        new EventActivities(inbox, keys, workflows, runner, samples, outageTimeout));
    }

    public Inbox waiting() {
        return inbox;
    }

    public PendingWork pendingWork() {
        return new PendingEvents(inbox, dispatcher, workflows.temporal());
    }

    public void start(CatalogWrites catalog) {
        catalog.onChange(dispatcher::catalogChanged);
        dispatcher.start();
    }

    @Override
    public void close() {

        dispatcher.close();
        writer.close();
        atomicWriter.close();
    }
}
