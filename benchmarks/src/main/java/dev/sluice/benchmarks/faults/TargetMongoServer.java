package dev.sluice.benchmarks.faults;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.bson.Document;

/** A MongoDB apart from the runtime's, so that a target can fail alone. */
final class TargetMongoServer implements AutoCloseable {
    static final String DATABASE = "faults";

    private final int port = Ports.anyFree(Ports.LOOPBACK, _ -> false);
    private final ProcessBuilder command;
    private final Path log;
    private final MongoClient client;
    private final Thread onInterrupt = new Thread(this::kill);
    private volatile Process process;

    TargetMongoServer(BenchRuntime runtime) throws IOException {
        Path data = Files.createDirectories(runtime.scratch("target-mongodb"));
        Path mongod = new ProgramInstaller(runtime.home().cache(), runtime.environment())
                .find(Program.MONGODB)
                .orElseThrow();
        log = runtime.scratch("target-mongodb.log");
        command = new ProcessBuilder(
                        mongod.toString(),
                        "--dbpath=" + data,
                        "--bind_ip=" + Ports.LOOPBACK,
                        "--port=" + port,
                        "--nounixsocket",
                        "--wiredTigerCacheSizeGB=0.5",
                        "--setParameter=diagnosticDataCollectionEnabled=false",
                        "--quiet")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        process = command.start();
        client = MongoClients.create(uri());
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    String uri() {
        return "mongodb://" + Ports.LOOPBACK + ":" + port;
    }

    MongoCollection<Document> collection(String name) {
        return client.getDatabase(DATABASE).getCollection(name);
    }

    ProcessHandle process() {
        return process.toHandle();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void startAgain() throws IOException, InterruptedException {
        process = command.start();
        awaitReady();
    }

    void awaitReady() throws IOException, InterruptedException {
        while (!Ports.isListening(Ports.LOOPBACK, port)) {
            if (process.waitFor(Duration.ofMillis(50))) {
                throw new IllegalStateException("The target did not start.\n" + Files.readString(log));
            }
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        client.close();
        kill();
    }
}
