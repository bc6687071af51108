package dev.sluice.runtime.boot;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.startup.ServicePlan;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.temporal.Temporal;
import java.util.List;
import java.util.function.Supplier;

/** What the features are built from. {@link RuntimeServer} closes these parts after the features have stopped. */
record Platform(
        Home home,
        Settings settings,
        ServicePlan plan,
        Vault vault,
        Scheduler scheduler,
        Mongo mongo,
        ObjectStore objects,
        Temporal temporal,
        FileQueue fileQueue,
        HealthMonitor health,
        Supplier<List<RuntimeApi.Service>> services) {}
