package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.settings.ProcessRole;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.temporal.TemporalDiagnosis;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Serves {@code sluice status} and {@code sluice stop}. */
public record RuntimeStatus(
        Settings settings,
        Temporal temporal,
        Supplier<List<RuntimeApi.Service>> services,
        Optional<String> catalogWarning,
        DiskSpace disk) {
    /** {@code requestStop} must not block. */
    public void addTo(Routes routes, String url, Runnable requestStop) {
        routes.serve(RuntimeApi.STATUS, _ -> {
            List<RuntimeApi.Service> states = services.get();
            return new RuntimeApi.Status(true, url, ProcessHandle.current().pid(), states, notes(states));
        });
        routes.serve(RuntimeApi.STOP, none -> {
            requestStop.run();
            return none;
        });
    }

    /** The lines to print at the start: which services do not answer, and the notes of the status. */
    public List<String> startNotices() {
        List<RuntimeApi.Service> states = services.get();
        List<String> notices = new ArrayList<>();
        for (RuntimeApi.Service service : states) {
            if (service.state().equals("unreachable")) {
                notices.add("The service " + service.name()
                        + " does not answer, and its work waits until it does. Check its settings.");
            }
        }
        notices.addAll(notes(states));
        return notices;
    }

    /** A full disk, and how this process differs from one that does all the work, on services that offer everything. */
    private List<String> notes(List<RuntimeApi.Service> states) {
        List<String> notes = new ArrayList<>();
        disk.whyFull().ifPresent(notes::add);
        Settings.ProcessScope scope = settings.process();
        if (scope.isPartial()) {
            notes.add("This process works as "
                    + scope.roles().stream().map(ProcessRole::code).collect(Collectors.joining(", "))
                    + (scope.queues().isEmpty() ? "" : ", on the task queues " + String.join(", ", scope.queues()))
                    + ". The rest of the work waits for other processes.");
        }
        catalogWarning.ifPresent(notes::add);
        if (settings.temporal().address() != null
                && states.contains(new RuntimeApi.Service(Program.TEMPORAL.service(), "unreachable", null))) {
            TemporalDiagnosis.of(temporal).ifPresent(notes::add);
        }
        return notes;
    }
}
