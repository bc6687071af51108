package dev.sluice.runtime.ingest;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.execution.FailureRecorder;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.pipeline.Holdings;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.health.Health;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.source.spi.EventSink;
import dev.sluice.runtime.tenant.CatalogWrites;
import java.time.Duration;

/** The way of an event, from the trigger route to its workflow. */
public final class Ingest implements AutoCloseable {
    private final Settings settings;
    private final Temporal temporal;
    private final Pipelines pipelines;
    private final Inbox inbox;
    private final FirstArrivals arrivals;
    private final InboxWriter writer;
    private final Dispatcher dispatcher;

    public Ingest(Settings settings, MongoDatabase database, Temporal temporal, Pipelines pipelines) {
        this.settings = settings;
        this.temporal = temporal;
        this.pipelines = pipelines;
        inbox = new Inbox(database);
        arrivals = new FirstArrivals(database);
        writer = InboxWriter.start(inbox);
        dispatcher = new Dispatcher(
                inbox,
                pipelines,
                new Batches(temporal.client()),
                settings.events().maxBacklog());
    }

    public EventSink sink(Health health) {
        return new InboxSink(pipelines, dispatcher, writer, health);
    }

    public void register(Processor processor, FailureRecorder failures) {
        Duration patience = Duration.ofSeconds(settings.delivery().outageSeconds());
        temporal.register(
                EventWorkflow.Definition.class,
                new EventActivities(inbox, arrivals, pipelines, processor, failures, patience));
    }

    public Waiting waiting() {
        return new Waiting(inbox);
    }

    public Holdings holdings() {
        return new WaitingEvents(inbox, dispatcher, temporal);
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
