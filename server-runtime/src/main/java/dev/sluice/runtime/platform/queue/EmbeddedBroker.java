package dev.sluice.runtime.platform.queue;

import dev.sluice.runtime.platform.SetupException;
import java.nio.file.Path;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** ActiveMQ inside the runtime, with its messages on disk. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final int JOURNAL_FILE_BYTES = 8 << 20;
    private static final long MEMORY_BYTES = 32L << 20;

    private final BrokerService service = new BrokerService();

    /** Listens at the address of {@code access}, and lets in only its user. */
    public EmbeddedBroker(QueueAccess access, Path data) {
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(data.toFile());
        store.setJournalMaxFileLength(JOURNAL_FILE_BYTES);
        // A record that a crash cut short must not stop the next start. The sweep finds the file that it named.
        store.setCheckForCorruptJournalFiles(true);
        store.setIgnoreMissingJournalfiles(true);
        service.setBrokerName("sluice");
        service.setDataDirectoryFile(data.toFile());
        service.setUseJmx(false);
        service.setUseShutdownHook(false);
        service.setAdvisorySupport(false);
        service.setPlugins(new BrokerPlugin[] {next -> new BrokerAuthentication(next, access)});
        try {
            service.setPersistenceAdapter(store);
            service.getSystemUsage().getMemoryUsage().setLimit(MEMORY_BYTES);
            service.getSystemUsage().getTempUsage().setLimit(MEMORY_BYTES * 8);
            service.getSystemUsage().getStoreUsage().setLimit(0);
            service.addConnector(access.url() + "?wireFormat.maxFrameSize=" + MEMORY_BYTES / 2);
            service.start();
        } catch (Exception e) {
            throw new SetupException("ActiveMQ did not start on " + data + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        try {
            service.stop();
        } catch (Exception e) {
            throw new IllegalStateException("ActiveMQ did not stop cleanly.", e);
        }
    }
}
