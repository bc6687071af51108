package dev.sluice.runtime.source.events;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.source.spi.EventSink;
import dev.sluice.runtime.work.BatchProcessor;
import dev.sluice.runtime.work.FailureRecorder;
import java.time.Duration;

/** The way of an event, from the trigger route to its workflow. */
public final class EventsModule implements AutoCloseable {
    private final Settings settings;
    private final Temporal temporal;
    private final Pipelines pipelines;
    private final Inbox inbox;
    private final FirstArrivalTimes arrivals;
    private final InboxWriter writer;
    private final EventDispatcher dispatcher;

    public EventsModule(Settings settings, MongoDatabase database, Temporal temporal, Pipelines pipelines) {
        this.settings = settings;
        this.temporal = temporal;
        this.pipelines = pipelines;
        inbox = new Inbox(database);
        arrivals = new FirstArrivalTimes(database);
        writer = InboxWriter.start(inbox);
        dispatcher = new EventDispatcher(
                inbox,
                pipelines,
                new EventWorkflows(temporal.client()),
                settings.events().maxBacklog());
    }

    public EventSink sink(HealthMonitor health) {
        return new InboxSink(pipelines, dispatcher, writer, health);
    }

    public void register(BatchProcessor processor, FailureRecorder failures) {
        Duration patience = Duration.ofSeconds(settings.delivery().outageSeconds());
        temporal.register(
                EventWorkflow.Definition.class,
                new EventActivities(inbox, arrivals, pipelines, processor, failures, patience));
    }

    public InboxQueries waiting() {
        return new InboxQueries(inbox);
    }

    public PendingWork holdings() {
        return new PendingEvents(inbox, dispatcher, temporal);
    }

    public void start(CatalogWrites catalog) {
        catalog.onChange(dispatcher::catalogChanged);
        dispatcher.start();
    }

    @Override
    public void close() {
        dispatcher.close();
        writer.close();
    }
}
