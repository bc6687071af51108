package dev.sluice.benchmarks.faults;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.ChildServer;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;

/** A MongoDB apart from the runtime's, so that a target can fail alone. */
final class TargetMongoServer extends ChildServer {
    static final String DATABASE = "faults";

    private final Path mongod;
    private final MongoClient client;

    TargetMongoServer(BenchRuntime runtime) throws IOException, InterruptedException {
        // Root's cache, which holds the program, is closed to other accounts.
        super("mongodb", "root");
        mongod = new ProgramInstaller(runtime.home().cache(), runtime.environment())
                .find(Program.MONGODB)
                .orElseThrow();
        start();
        client = MongoClients.create(uri());
    }

    String uri() {
        return "mongodb://" + Ports.LOOPBACK + ":" + port;
    }

    MongoCollection<Document> collection(String name) {
        return client.getDatabase(DATABASE).getCollection(name);
    }

    @Override
    protected List<String> command() {
        return List.of(
                mongod.toString(),
                "--dbpath=" + folder,
                "--bind_ip=" + Ports.LOOPBACK,
                "--port=" + port,
                "--nounixsocket",
                "--wiredTigerCacheSizeGB=0.5",
                "--setParameter=diagnosticDataCollectionEnabled=false",
                "--quiet");
    }

    @Override
    protected void stop() {
        client.close();
    }
}
