package dev.sluice.runtime.boot;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.startup.ListenerPlan;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.HttpListener;
import java.util.List;
import java.util.function.Supplier;

/** All that features are built from. Whoever made it closes its parts, after the features have stopped. */
public final class Platform {
    private final Home home;
    private final Settings settings;
    private final Vault vault;
    private final Clients clients;
    private final Door door;
    private final Supplier<List<RuntimeApi.Service>> services;

    record Clients(Mongo mongo, ObjectStore objects, Temporal temporal, FileQueue fileQueue, HealthMonitor health) {}

    /** Where the runtime listens, and the tokens that let a caller in. */
    record Door(ListenerPlan entrance, String adminToken, String webhookToken) {
        @Override
        public String toString() {
            return entrance.url();
        }
    }

    Platform(
            Home home,
            Settings settings,
            Vault vault,
            Clients clients,
            Door door,
            Supplier<List<RuntimeApi.Service>> services) {
        this.home = home;
        this.settings = settings;
        this.vault = vault;
        this.clients = clients;
        this.door = door;
        this.services = services;
    }

    Home home() {
        return home;
    }

    public Settings settings() {
        return settings;
    }

    public Vault vault() {
        return vault;
    }

    public Mongo mongo() {
        return clients.mongo();
    }

    public ObjectStore objects() {
        return clients.objects();
    }

    public Temporal temporal() {
        return clients.temporal();
    }

    public FileQueue fileQueue() {
        return clients.fileQueue();
    }

    public HealthMonitor health() {
        return clients.health();
    }

    public String adminToken() {
        return door.adminToken();
    }

    public String webhookToken() {
        return door.webhookToken();
    }

    /** The address that people are shown, with no slash at the end. */
    public String url() {
        return door.entrance().url();
    }

    /** The port to bind, on {@code settings().server().host()}. */
    public int port() {
        return door.entrance().port();
    }

    List<HttpListener> listeners() {
        return door.entrance().listeners();
    }

    /** The state of each service at this moment. */
    public List<RuntimeApi.Service> services() {
        return services.get();
    }
}
