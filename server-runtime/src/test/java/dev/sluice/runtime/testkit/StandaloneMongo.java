package dev.sluice.runtime.testkit;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.nio.file.Path;
import java.util.List;

/** A real mongod that is no replica set, and so has neither transactions nor change streams. */
public final class StandaloneMongo implements AutoCloseable {
    private final ServerProcess server = new ServerProcess("mongod");
    private final int port = server.freePort();

    public StandaloneMongo() {
        server.start(
                List.of(
                        mongod().toString(),
                        "--dbpath=" + server.folder(),
                        "--bind_ip=" + Ports.LOOPBACK,
                        "--port=" + port,
                        "--wiredTigerCacheSizeGB=0.25",
                        "--nounixsocket"),
                () -> Ports.isListening(Ports.LOOPBACK, port));
    }

    public int port() {
        return port;
    }

    /** Names no database. */
    public String uri() {
        return "mongodb://" + Ports.LOOPBACK + ":" + port + "/?directConnection=true";
    }

    @Override
    public void close() {
        server.close();
    }

    private static Path mongod() {
        try {
            return new ProgramInstaller(Home.of(System.getenv()).cache(), System.getenv())
                    .obtain(Program.MONGODB, System.err::println);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
