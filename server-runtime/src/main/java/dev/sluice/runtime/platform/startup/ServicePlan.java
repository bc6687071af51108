package dev.sluice.runtime.platform.startup;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.runtime.platform.queue.QueueAccess;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.service.ManagedService;
import dev.sluice.runtime.platform.service.MinioService;
import dev.sluice.runtime.platform.service.MongoService;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.TemporalService;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.store.StoreAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides for each service whether it is external or managed by this runtime, and how it is reached. */
public final class ServicePlan {
    private final Settings settings;
    private final Secrets secrets;
    private final Ports ports;
    private final List<ManagedService> managed = new ArrayList<>();
    private final List<String> managedSections = new ArrayList<>();

    private final ListenerPlan listeners;
    private final Credentials credentials;

    public ServicePlan(Settings settings, Secrets secrets, Ports ports, ListenerPlan listeners) {
        this.settings = settings;
        this.secrets = secrets;
        this.ports = ports;
        this.listeners = listeners;

        String webhookToken = secrets.webhookToken();
        String mongoUri = mongo();
        StoreAccess store = store(listeners.localUrl(), webhookToken);
        this.credentials = new Credentials(
                listeners.url(), secrets.adminToken(), mongoUri, temporal(), webhookToken, queue(), store);
    }

    public ListenerPlan listeners() {
        return listeners;
    }

    public Credentials credentials() {
        return credentials;
    }

    public List<ManagedService> managed() {
        return List.copyOf(managed);
    }

    /** Warns a process that shares the work with others, if it starts services that they must use too. */
    public Optional<String> warning() {
        if (!settings.process().isPartial() || managedSections.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                "This process does part of the work, but starts its own " + String.join(", ", managedSections)
                        + ". The other processes must name these in their settings: `sluice credentials` prints how.");
    }

    private String mongo() {
        String uri = settings.mongodb().uri();
        if (uri != null) {
            return uri;
        }
        var service = new MongoService(
                port("mongodb", settings.mongodb().port()),
                secrets.get("mongodb-password"),
                secrets.file("mongodb-key"));
        managed.add(service);
        return service.uri();
    }

    private String temporal() {
        String address = settings.temporal().address();
        if (address != null) {
            return address;
        }
        var service = new TemporalService(
                port("temporal", settings.temporal().port()),
                settings.temporal().namespace());
        managed.add(service);
        return service.address();
    }

    private QueueAccess queue() {
        Settings.ActiveMq configured = settings.activemq();
        String url = configured.url();
        return url != null
                ? new QueueAccess(url, configured.user(), configured.password(), settings.fileQueue())
                : new QueueAccess(
                        "tcp://" + Ports.LOOPBACK + ":" + port("activemq", configured.port()),
                        "sluice",
                        secrets.get("activemq-password"),
                        settings.fileQueue());
    }

    private StoreAccess store(String url, String webhookToken) {
        Settings.S3 configured = settings.objectStore();
        String endpoint = configured.endpoint();
        if (endpoint != null) {
            return store(
                    endpoint,
                    Objects.requireNonNull(configured.accessKey()),
                    Objects.requireNonNull(configured.secretKey()),
                    configured.region());
        }
        var service = new MinioService(
                port("objectStore", configured.port()),
                secrets.get("minio-access-key"),
                secrets.get("minio-secret-key"),
                url + Endpoint.ROOT + "/minio-events",
                webhookToken);
        managed.add(service);
        return store(service.endpoint(), service.accessKey(), service.secretKey(), MinioService.REGION);
    }

    private StoreAccess store(String endpoint, String accessKey, String secretKey, @Nullable String region) {
        return new StoreAccess(
                endpoint,
                accessKey,
                secretKey,
                region,
                settings.rawBucket(),
                settings.objectStore().failureBucket(),
                settings.dataBucket());
    }

    private int port(String section, int configured) {
        managedSections.add(section);
        return ports.choose(section, Ports.LOOPBACK, configured);
    }
}
