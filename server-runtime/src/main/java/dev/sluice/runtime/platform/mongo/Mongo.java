package dev.sluice.runtime.platform.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.secret.Vault;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Sluice's connection to MongoDB. A write that returns is in the journal. Thread-safe. */
public final class Mongo implements AutoCloseable {
    private static final int FORMAT = 2;
    private static final String DATABASE = "sluice";
    private static final int GIVE_UP_SECONDS = 3;
    private static final int SILENCE_SECONDS = 120;
    private static final Duration TRANSACTION_RETRIES = Duration.ofSeconds(10);

    private final MongoClient client;
    private MongoDatabase database;
    private @Nullable SerialTransactions serial;

    /** Apart from the other, so that a full pool of slow queries does not pass for an outage. */
    private final MongoClient prober;

    private final ServiceProbe probe = new ServiceProbe("MongoDB", this::answers);

    private Mongo(ConnectionString uri) {
        // What the connection string says about timeouts wins; what it says about durability does not.
        MongoClientSettings settings = MongoClientSettings.builder()
                .applicationName("sluice")
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(GIVE_UP_SECONDS, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(GIVE_UP_SECONDS, TimeUnit.SECONDS)
                        .readTimeout(SILENCE_SECONDS, TimeUnit.SECONDS))
                .applyConnectionString(uri)
                .writeConcern(WriteConcern.MAJORITY.withJournal(true))
                .build();
        this.client = MongoClients.create(settings);
        this.prober = MongoClients.create(MongoClientSettings.builder(settings)
                .applyToSocketSettings(socket -> socket.readTimeout(GIVE_UP_SECONDS, TimeUnit.SECONDS))
                .build());
        this.database = client.getDatabase(Objects.requireNonNullElse(uri.getDatabase(), DATABASE));
    }

    /** Connects, and refuses data that a newer release wrote or that another master key sealed. */
    public static Mongo open(String uri, Vault vault) {
        Mongo mongo;
        try {
            mongo = new Mongo(new ConnectionString(uri));
        } catch (IllegalArgumentException | MongoException e) {
            // The driver's complaint may quote the password.
            throw new SetupException("mongodb.uri is not a valid connection string. Check its host and options, and"
                    + " percent-encode any : / ? # [ ] @ in the user and password.");
        }
        try {
            mongo.checkFormat(vault);
            mongo.makeUpForTransactions();
            return mongo;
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

    /** Whether the server is no replica set, so that transactions are Sluice's own and run one at a time. */
    public boolean isStandalone() {
        return serial != null;
    }

    /**
     * Commits all that {@code work} does through the session, or none of it. After a conflict with another transaction
     * {@code work} runs again, so it must have no other effects. On a standalone server, others may read its writes before
     * they are committed: write last the document that they act on.
     */
    public <T> T transaction(Function<ClientSession, T> work) {
        if (serial != null) {
            return serial.run(work);
        }
        long deadline = System.nanoTime() + TRANSACTION_RETRIES.toNanos();
        try (ClientSession session = client.startSession()) {
            return session.withTransaction(() -> {
                try {
                    return work.apply(session);
                } catch (MongoException e) {
                    // Left to itself, the driver keeps the caller waiting for two minutes while the server is down.
                    if (e instanceof MongoTimeoutException || System.nanoTime() - deadline > 0) {
                        e.removeLabel(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL);
                    }
                    throw e;
                }
            });
        }
    }

    @Override
    public void close() {
        if (serial != null) {
            serial.close();
        }
        client.close();
        prober.close();
    }

    private boolean answers() {
        prober.getDatabase(database.getName()).runCommand(new Document("ping", 1));
        return true;
    }

    private void makeUpForTransactions() {
        Document server = database.runCommand(new Document("hello", 1));
        if (!server.containsKey("setName") && !"isdbgrid".equals(server.getString("msg"))) {
            var transactions = new SerialTransactions(client, database);
            serial = transactions;
            database = Tap.on(database, transactions::before);
            transactions.start();
        }
    }

    private void checkFormat(Vault vault) {
        Document format;
        try {
            format = Objects.requireNonNull(database.getCollection("format")
                    .findOneAndUpdate(
                            Filters.eq("_id", "format"),
                            Updates.setOnInsert(new Document("version", FORMAT).append("keyCheck", vault.encrypt(""))),
                            new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER)));
        } catch (MongoException e) {
            throw new SetupException(
                    "MongoDB does not answer, or refuses Sluice's user. Check that it is running, and mongodb.uri.", e);
        }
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
