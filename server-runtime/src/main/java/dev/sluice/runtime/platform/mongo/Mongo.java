package dev.sluice.runtime.platform.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.ErrorCategory;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.MongoWriteException;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.secret.Vault;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.bson.Document;

/** Sluice's connection to MongoDB. A write that returns is in the journal. Thread-safe. */
public final class Mongo implements AutoCloseable {
    /** What Sluice's connections call themselves, also those to targets. */
    public static final String APPLICATION_NAME = "sluice";

    private static final int FORMAT = HomeFormat.CURRENT;
    private static final String DATABASE = "sluice";
    private static final int CONNECT_TIMEOUT_SECONDS = 3;
    private static final int READ_TIMEOUT_SECONDS = 120;
    private static final Duration TRANSACTION_RETRY_TIME = Duration.ofSeconds(10);

    private static final String NO_REPLICA_SET = """
            The MongoDB in mongodb.uri is not a replica set, so it lacks the transactions that Sluice needs.
            Make it a replica set of one member, which keeps all its data:
              1. If mongod checks passwords, make a key file that belongs to the user that runs it:
                   openssl rand -base64 756 > FILE && chmod 400 FILE
              2. Restart mongod on the same data, adding --replSet rs0, and --keyFile FILE if you made one.
                 In mongod.conf, these are replication.replSetName and security.keyFile.
              3. In mongosh, as an administrator, run once: rs.initiate()
              4. Start Sluice again, with the same mongodb.uri.""";

    private final MongoClient client;
    private final MongoDatabase database;

    /** A separate client for the probe, so that a pool full of slow queries is not taken for an outage. */
    private final MongoClient probeClient;

    private final ServiceProbe probe = new ServiceProbe("MongoDB", this::ping);

    private Mongo(ConnectionString uri) {
        // The connection string overrides the timeouts, but not the write concern.
        MongoClientSettings settings = MongoClientSettings.builder()
                .applicationName(APPLICATION_NAME)
                .applyToClusterSettings(
                        cluster -> cluster.serverSelectionTimeout(CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                        .readTimeout(READ_TIMEOUT_SECONDS, TimeUnit.SECONDS))
                .applyConnectionString(uri)
                .writeConcern(WriteConcern.MAJORITY.withJournal(true))
                .build();
        this.client = MongoClients.create(settings);
        this.probeClient = MongoClients.create(MongoClientSettings.builder(settings)
                .applyToSocketSettings(socket -> socket.readTimeout(CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS))
                .build());
        this.database = client.getDatabase(Objects.requireNonNullElse(uri.getDatabase(), DATABASE));
    }

    /** Connects. Refuses a standalone server, data of a newer release, and data under another master key. */
    public static Mongo open(String uri, Vault vault) {
        Mongo mongo;
        try {
            mongo = new Mongo(new ConnectionString(uri));
        } catch (IllegalArgumentException | MongoException e) {
            // The cause is dropped, because the driver's message may quote the password.
            throw new SetupException("mongodb.uri is not a valid connection string. Check its host and options, and"
                    + " percent-encode any : / ? # [ ] @ in the user and password.");
        }
        try {
            mongo.requireTransactions();
            mongo.checkFormat(vault);
            return mongo;
        } catch (MongoException e) {
            mongo.close();
            throw new SetupException(
                    "MongoDB does not answer, or refuses Sluice's user. Check that it is running, and mongodb.uri.", e);
        } catch (RuntimeException e) {
            mongo.close();
            throw e;
        }
    }

    public MongoClient client() {
        return client;
    }

    public ServiceProbe probe() {
        return probe;
    }

    /** Sluice's own database. */
    public MongoDatabase database() {
        return database;
    }

    /**
     * Commits all that {@code work} does through the session, or none of it. After a conflict with another transaction
     * {@code work} runs again, so it must have no other effects.
     */
    public <T> T transaction(Function<ClientSession, T> work) {

        long deadline = System.nanoTime() + TRANSACTION_RETRY_TIME.toNanos();
        var interrupted = new AtomicBoolean();
        try (ClientSession session = client.startSession()) {
            return session.withTransaction(() -> {
                try {
                    return work.apply(session);
                } catch (RuntimeException e) {
                    // An interrupted thread could not roll back, and the documents would stay locked.
                    interrupted.set(Thread.interrupted());
                    // By default the driver retries for two minutes while the server is down.
                    if (e instanceof MongoException failure
                            && (interrupted.get()
                                    || e instanceof MongoTimeoutException
                                    || System.nanoTime() - deadline > 0)) {
                        failure.removeLabel(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL);
                    }
                    throw e;
                }
            });
        } finally {
            if (interrupted.get()) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Inserts the document. Returns false, and writes nothing, if a unique index already has its key. */
    public static <T> boolean insertIfAbsent(MongoCollection<T> collection, T document) {
        try {
            collection.insertOne(document);
            return true;
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public void close() {

        client.close();
        probeClient.close();
    }

    private boolean ping() {
        probeClient.getDatabase(database.getName()).runCommand(new Document("ping", 1));
        return true;
    }

    /** Comes before any write, so that the earlier release can still open a database that is refused here. */
    private void requireTransactions() {
        Document server = database.runCommand(new Document("hello", 1));
        if (!server.containsKey("setName") && !"isdbgrid".equals(server.getString("msg"))) {
            throw new SetupException(NO_REPLICA_SET);
        }
    }

    private void checkFormat(Vault vault) {
        Document format = Objects.requireNonNull(database.getCollection("format")
                .findOneAndUpdate(
                        Filters.eq("_id", "format"),
                        Updates.setOnInsert(new Document("version", FORMAT).append("keyCheck", vault.encrypt(""))),
                        new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER)));
        int version = format.get("version", Number.class).intValue();
        if (version > FORMAT) {
            throw new SetupException("A newer Sluice wrote the database " + database.getName() + " (format " + version
                    + "; this release reads " + FORMAT + "). Upgrade Sluice.");
        }
        try {
            vault.decrypt(format.getString("keyCheck"));
        } catch (IllegalArgumentException e) {
            throw new SetupException(
                    "The secrets in the database " + database.getName() + " were encrypted under another master key."
                            + " Set secrets.masterKey to the key that created it, or copy secrets/master-key from"
                            + " that home or from a backup.",
                    e);
        }
        if (version < FORMAT) {
            database.getCollection("format").updateOne(Filters.eq("_id", "format"), Updates.max("version", FORMAT));
        }
    }
}
