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
                        () -> answers(credentials.s3().endpoint())),
                state(
                        Program.TEMPORAL,
                        temporal.probe(),
                        () -> answers("grpc://" + credentials.temporalAddress())
                                && TemporalDiagnosis.of(temporal).isEmpty()),
                seen("activemq", fileQueue.isReachable()));
    }

    private RuntimeApi.Service state(Program program, ServiceProbe pulse, BooleanSupplier answers) {
        return supervisor
                .status(program)
                .map(own -> own.state().equals("running") && pulse.isUnresponsive()
                        ? new RuntimeApi.Service(own.name(), "unreachable", own.pid())
                        : own)
                .orElseGet(() -> seen(program.service(), !pulse.isUnresponsive() && answers.getAsBoolean()));
    }

    private static RuntimeApi.Service seen(String name, boolean answers) {
        return new RuntimeApi.Service(name, answers ? "running" : "unreachable", null);
    }

    /** Not {@code URI}, which finds no host in a name with an underscore, as containers often have. */
    private static boolean answers(String url) {
        String authority = url.replaceFirst("^\\w+://", "").replace("/", "");
        int colon = authority.lastIndexOf(':');
        return colon > authority.lastIndexOf(']')
                ? Ports.isListening(authority.substring(0, colon), Integer.parseInt(authority.substring(colon + 1)))
                : Ports.isListening(authority, url.startsWith("https:") ? 443 : 80);
    }
}
