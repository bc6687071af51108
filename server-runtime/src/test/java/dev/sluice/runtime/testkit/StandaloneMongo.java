package dev.sluice.runtime.testkit;

import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.service.ProgramInstaller;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** A real mongod that checks passwords. It is no replica set until a test makes it one, by the steps in the manual. */
public final class StandaloneMongo implements AutoCloseable {
    private final ServerProcess server = new ServerProcess("mongod");
    private final int port = server.freePort();

    public StandaloneMongo() {
        start();
        try (MongoClient anonymous = MongoClients.create("mongodb://" + Ports.LOOPBACK + ":" + port)) {
            anonymous
                    .getDatabase("admin")
                    .runCommand(Document.parse("{createUser: 'owner', pwd: 'notasecret', roles: ['root']}"));
        }
    }

    /** Names no database and no replica set. */
    public String uri() {
        return "mongodb://owner:notasecret@" + Ports.LOOPBACK + ":" + port;
    }

    public void restartWithReplSet() {
        Path keyFile = server.folder().resolve("key");
        PrivateFiles.write(keyFile, "notasecret");
        try (MongoClient owner = MongoClients.create(uri())) {
            owner.getDatabase("admin").runCommand(new Document("fsync", 1));
        }
        server.kill();
        start("--replSet=rs0", "--keyFile=" + keyFile);
    }

    /** Does what {@code rs.initiate()} does, and returns when the server takes writes. */
    public void initiate() {
        try (MongoClient owner = MongoClients.create(uri())) {
            MongoDatabase admin = owner.getDatabase("admin");
            admin.runCommand(new Document("replSetInitiate", new Document()));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary"));
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private void start(String... options) {
        List<String> command = new ArrayList<>(List.of(
                mongod().toString(),
                "--dbpath=" + server.folder(),
                "--bind_ip=" + Ports.LOOPBACK,
                "--port=" + port,
                "--auth",
                "--wiredTigerCacheSizeGB=0.25",
                "--oplogSize=64",
                "--nounixsocket"));
        command.addAll(List.of(options));
        server.start(command, () -> Ports.isListening(Ports.LOOPBACK, port));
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
