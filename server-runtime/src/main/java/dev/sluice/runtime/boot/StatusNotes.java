package dev.sluice.runtime.boot;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.catalog.tenant.CatalogWatcher;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.settings.ProcessRole;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.temporal.TemporalDiagnosis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What sets this process apart from an all-in-one runtime on full services. Its start, status and doctor say it. */
record StatusNotes(Platform platform, CatalogWatcher watch) {
    List<String> list(List<RuntimeApi.Service> services) {
        List<String> notes = new ArrayList<>();
        Settings.ProcessScope share = platform.settings().process();
        if (share.isPartial()) {
            notes.add("This process works as "
                    + share.roles().stream().map(ProcessRole::code).collect(Collectors.joining(", "))
                    + (share.queues().isEmpty() ? "" : ", on the task queues " + String.join(", ", share.queues()))
                    + ". The rest of the work waits for other processes.");
        }
        watch.warning().ifPresent(notes::add);
        if (platform.mongo().isStandalone()) {
            notes.add("MongoDB is a standalone server, without transactions, so Sluice makes such changes one at a time"
                    + " and undoes a broken one itself, which is slower. A replica set of one member is enough: start"
                    + " mongod with --replSet rs0, and run rs.initiate() once.");
        }
        if (platform.settings().temporal().address() != null
                && services.contains(new RuntimeApi.Service(Program.TEMPORAL.service(), "unreachable", null))) {
            TemporalDiagnosis.of(platform.temporal()).ifPresent(notes::add);
        }
        return notes;
    }
}
