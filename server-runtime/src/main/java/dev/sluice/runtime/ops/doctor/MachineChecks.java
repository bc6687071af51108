package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import dev.sluice.runtime.platform.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks what a runtime needs of this machine, and changes nothing. */
public record MachineChecks(Home home, Map<String, String> environment) {
    private static final long GIBIBYTE = 1L << 30;

    public Finding homeFolder() {
        try {
            HomeFormat.check(home);
        } catch (SetupException e) {
            return new Finding("home", false, String.valueOf(e.getMessage()));
        }
        Path nearest = nearestExisting(home.root());
        if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
            return new Finding(
                    "home", false, nearest + " is not a folder that you may write to. Set SLUICE_HOME to one.");
        }
        if (Files.isDirectory(home.secrets()) && othersMayEnter(home.secrets())) {
            return new Finding("home", false, "Other users may look into " + home.secrets() + ". Use chmod 700 on it.");
        }
        return new Finding(
                "home", true, home.root() + (nearest.equals(home.root()) ? "" : " (made at the first start)"));
    }

    public Finding disk(Settings settings) {
        DiskSpace space =
                DiskSpace.of(nearestExisting(home.root()), settings.disk().reserveMb());
        return disk(space.free(), space.reserve());
    }

    static Finding disk(long free, long reserve) {
        if (free >= Math.max(GIBIBYTE, reserve)) {
            return new Finding("disk", true, gibibytes(free) + " free");
        }
        String refusal = free < reserve ? ", and input is refused below " + gibibytes(reserve) : "";
        return new Finding(
                "disk",
                false,
                "Only " + gibibytes(free) + " free" + refusal + ". Make room, or move SLUICE_HOME to a larger disk.");
    }

    /** Checks that the program of each managed service is installed or can be fetched. */
    public List<Finding> programs(Settings settings) {
        ProgramInstaller programs = new ProgramInstaller(home.cache(), environment);
        return Arrays.stream(Program.values())
                .filter(program -> !program.isExternal(settings))
                .map(program -> programs.find(program)
                        .map(Path::toString)
                        .or(() -> programs.fetcher()
                                .map(tool -> tool + " will fetch " + program.title() + " at the next start"))
                        .map(message -> new Finding("program", true, message))
                        .orElseGet(() -> new Finding("program", false, ProgramInstaller.noFetcher(program))))
                .toList();
    }

    /** Checks the configured ports. Meaningful only while nothing runs in the home. */
    public List<Finding> ports(Settings settings) {
        Settings.Server server = settings.server();
        return Stream.of(
                        port("server", server.host(), server.port()),
                        port("mongodb", Ports.LOOPBACK, settings.mongodb().port()),
                        port(
                                "objectStore",
                                Ports.LOOPBACK,
                                settings.objectStore().port()),
                        port("temporal", Ports.LOOPBACK, settings.temporal().port()),
                        port("activemq", Ports.LOOPBACK, settings.activemq().port()))
                .flatMap(Optional::stream)
                .toList();
    }

    public Finding service(RuntimeApi.Service service) {
        String state = service.name() + " is " + service.state();
        return switch (service.state()) {
            case "running" -> new Finding("service", true, state);
            case "orphaned" ->
                new Finding("service", false, state + ": its runtime was killed. Run sluice stop, or start again.");
            case "unreachable" ->
                new Finding("service", false, state + ". Check that it is running, and its settings.");
            default ->
                new Finding("service", false, state + ". See logs/" + service.name() + ".log in the runtime's home.");
        };
    }

    private static Optional<Finding> port(String section, String host, int port) {
        return port == 0
                ? Optional.empty()
                : Optional.of(Ports.whyUnusable(section, host, port)
                        .map(fault -> new Finding("port", false, fault))
                        .orElseGet(() -> new Finding("port", true, port + " is free for " + section + ".port")));
    }

    private static String gibibytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f GiB", (double) bytes / GIBIBYTE);
    }

    private static Path nearestExisting(Path path) {
        Path parent = path.getParent();
        return Files.exists(path) || parent == null ? path : nearestExisting(parent);
    }

    private static boolean othersMayEnter(Path folder) {
        try {
            Set<PosixFilePermission> rights = Files.getPosixFilePermissions(folder);
            return rights.contains(PosixFilePermission.GROUP_EXECUTE)
                    || rights.contains(PosixFilePermission.OTHERS_EXECUTE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
