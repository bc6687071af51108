package dev.sluice.runtime.platform.startup;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.service.Supervisor;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.temporal.TemporalDiagnosis;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Reports the state of each service: a managed one's from the supervisor, an external one's from a quick check. */
public record ServiceStates(
        Supervisor supervisor,
        Credentials credentials,
        Mongo mongo,
        ObjectStore objects,
        Temporal temporal,
        FileQueue fileQueue)
        implements Supplier<List<RuntimeApi.Service>> {
    @Override
    public List<RuntimeApi.Service> get() {
        return List.of(
                state(
                        Program.MONGODB,
                        mongo.probe(),
                        () -> mongo.client().getClusterDescription().hasWritableServer()),
                state(
                        Program.MINIO,
                        objects.probe(),
                        () -> isReachable(credentials.s3().endpoint())),
                state(
                        Program.TEMPORAL,
                        temporal.probe(),
                        () -> isReachable("grpc://" + credentials.temporalAddress())
                                && TemporalDiagnosis.of(temporal).isEmpty()),
                external("activemq", fileQueue.isReachable()));
    }

    private RuntimeApi.Service state(Program program, ServiceProbe probe, BooleanSupplier isReachable) {
        return supervisor
                .status(program)
                .map(managed -> managed.state().equals("running") && probe.isUnresponsive()
                        ? new RuntimeApi.Service(managed.name(), "unreachable", managed.pid())
                        : managed)
                .orElseGet(() -> external(program.service(), !probe.isUnresponsive() && isReachable.getAsBoolean()));
    }

    private static RuntimeApi.Service external(String name, boolean isReachable) {
        return new RuntimeApi.Service(name, isReachable ? "running" : "unreachable", null);
    }

    /**
     * Parses the address by hand, because {@code URI} finds no host in a name with an underscore, as containers have.
     */
    private static boolean isReachable(String url) {
        String authority = url.replaceFirst("^\\w+://", "").replace("/", "");
        int colon = authority.lastIndexOf(':');
        return colon > authority.lastIndexOf(']')
                ? Ports.isListening(authority.substring(0, colon), Integer.parseInt(authority.substring(colon + 1)))
                : Ports.isListening(authority, url.startsWith("https:") ? 443 : 80);
    }
}
