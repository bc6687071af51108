package dev.sluice.runtime.platform.service;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.Home;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The services that a killed runtime left running. They are identified by PID and start time, never by name. */
public final class OrphanedServices {
    private OrphanedServices() {}

    /** Meaningful only while the home has no runtime. */
    public static List<RuntimeApi.Service> in(Home home) {
        return Arrays.stream(Program.values())
                .flatMap(program -> ChildProcess.recorded(pidFile(home, program))
                        .map(id -> new RuntimeApi.Service(program.service(), "orphaned", id.pid()))
                        .stream())
                .toList();
    }

    /** Ends them, for the holder of the home's lock. They are not reused, because the settings may have changed. */
    public static void end(Home home) {
        Parallel.run(List.of(Program.values()), program -> ChildProcess.endRecorded(pidFile(home, program)));
    }

    /** As {@link #end(Home)}, with a notice if there are any. */
    public static void end(Home home, Consumer<String> notices) {
        if (!in(home).isEmpty()) {
            notices.accept("Ending the services that a killed Sluice left running.");
        }
        end(home);
    }

    static Path pidFile(Home home, Program program) {
        return home.run().resolve(program.service() + ".pid");
    }
}
