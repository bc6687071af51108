package dev.sluice.runtime.platform.service;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.platform.SetupException;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** MongoDB with authentication, as a replica set of one, which transactions and change streams need. */
public final class MongoService implements ManagedService {
    private static final Logger LOG = LoggerFactory.getLogger(MongoService.class);
    private static final String USER = "sluice";
    private static final String REPLICA_SET = "sluice";
    private static final String SHORT_TIMEOUTS = "serverSelectionTimeoutMS=2000&socketTimeoutMS=30000";
    private static final long DELETES_PER_COMMIT = 100;
    private static final int UNAUTHORIZED = 13;
    private static final int NOT_A_MEMBER = 93;
    private static final int NOT_YET_INITIALIZED = 94;

    private final int port;
    private final String password;
    private final Path keyFile;

    public MongoService(int port, String password, Path keyFile) {
        this.port = port;
        this.password = password;
        this.keyFile = keyFile;
    }

    public String uri() {
        return "mongodb://" + USER + ":" + password + "@" + host() + "/?authSource=admin&directConnection=true";
    }

    @Override
    public Program program() {
        return Program.MONGODB;
    }

    @Override
    public List<String> arguments(Path data) {
        return List.of(
                "--dbpath=" + data,
                "--bind_ip=" + Ports.LOOPBACK,
                "--port=" + port,
                "--nounixsocket",
                "--replSet=" + REPLICA_SET,
                "--keyFile=" + keyFile,
                // By default MongoDB takes half of the memory and a twentieth of the disk.
                "--wiredTigerCacheSizeGB=1",
                "--oplogSize=1024",
                // By default it begins to write pages out when a fortieth of the cache has changed, and so writes the
                // pages of a busy index over and over. The journal makes a write durable, whatever these are.
                "--wiredTigerEngineConfigString=eviction_dirty_target=25,eviction_dirty_trigger=40,"
                        + "eviction_updates_target=20,eviction_updates_trigger=35",
                "--setParameter=diagnosticDataCollectionEnabled=false",
                // The log of slow operations would quote people's records.
                "--quiet",
                "--slowOpSampleRate=0",
                // There is no other member to hand over to.
                "--setParameter=shutdownTimeoutMillisForSignaledShutdown=0");
    }

    /**
     * Each call performs the next setup step for the state that it finds, so a first start may be killed at any point.
     */
    @Override
    public boolean ready() {
        if (!Ports.isListening(Ports.LOOPBACK, port)) {
            return false;
        }
        try (MongoClient owner = MongoClients.create(uri() + "&" + SHORT_TIMEOUTS)) {
            MongoDatabase admin = owner.getDatabase("admin");
            if (isPrimary(admin)) {
                enlargeDeleteBatches(admin);
                return true;
            }
        } catch (MongoSecurityException e) {
            createUser();
        } catch (MongoException e) {
            LOG.debug("MongoDB is not ready: {}", e.getMessage());
        }
        return false;
    }

    /** By default it commits after every tenth document, which slows an undo. As an argument, this would stop an old mongod. */
    private static void enlargeDeleteBatches(MongoDatabase admin) {
        try {
            admin.runCommand(
                    new Document("setParameter", 1).append("batchedDeletesTargetBatchDocs", DELETES_PER_COMMIT));
        } catch (MongoCommandException e) {
            LOG.debug("MongoDB keeps its own size for batches of deletes: {}", e.getMessage());
        }
    }

    /** Until it has a user, MongoDB lets a caller on loopback set it up. */
    private void createUser() {
        try (MongoClient anonymous =
                MongoClients.create("mongodb://" + host() + "/?directConnection=true&" + SHORT_TIMEOUTS)) {
            MongoDatabase admin = anonymous.getDatabase("admin");
            if (isPrimary(admin)) {
                admin.runCommand(
                        new Document("createUser", USER).append("pwd", password).append("roles", List.of("root")));
            }
        } catch (MongoException e) {
            if (e.getCode() == UNAUTHORIZED) {
                throw new SetupException(
                        "MongoDB refuses the password in " + keyFile.resolveSibling("mongodb-password")
                                + ". Restore that file from the same backup as the data.",
                        e);
            }
            LOG.debug("MongoDB is not ready for its user: {}", e.getMessage());
        }
    }

    private boolean isPrimary(MongoDatabase admin) {
        if (admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary", false)) {
            return true;
        }
        try {
            admin.runCommand(new Document("replSetGetStatus", 1));
        } catch (MongoCommandException e) {
            Document config = new Document("_id", REPLICA_SET)
                    .append("version", 1)
                    .append("members", List.of(new Document("_id", 0).append("host", host())));
            switch (e.getCode()) {
                case NOT_YET_INITIALIZED -> admin.runCommand(new Document("replSetInitiate", config));
                // The port has changed, and the set no longer knows its only member.
                case NOT_A_MEMBER -> admin.runCommand(new Document("replSetReconfig", config).append("force", true));
                default -> throw e;
            }
        }
        return false;
    }

    private String host() {
        return Ports.LOOPBACK + ":" + port;
    }
}
