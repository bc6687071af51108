package dev.sluice.runtime.destination.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.name.ProjectRef;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.execution.Destination;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;

/** Opens MongoDB targets, with one client for each server. */
public final class MongoDestinations implements AutoCloseable {
    private static final int CONNECT_SECONDS = 5;
    private static final int SILENCE_SECONDS = 60;

    private final MongoClient own;
    private final ConcurrentMap<String, MongoClient> external = new ConcurrentHashMap<>();

    /** {@code own} is the runtime's client, which this does not close. */
    public MongoDestinations(MongoClient own) {
        this.own = own;
    }

    /** The database behind a project's {@code local-mongodb}. */
    public static String databaseOf(ProjectRef project) {
        return "data_" + project.organisation() + "_" + project.project();
    }

    public Destination builtIn(ProjectRef project, Target.Mongo target) {
        return new MongoDestination(own.getDatabase(databaseOf(project)), target);
    }

    public Destination external(Connector.Mongo connector, Target.Mongo target) {
        try {
            return new MongoDestination(
                    external.computeIfAbsent(connector.uri(), MongoDestinations::connect)
                            .getDatabase(connector.database()),
                    target);
        } catch (IllegalArgumentException | MongoException e) {
            // The driver's complaint may quote the password.
            Problem problem = Problem.of(
                    Problem.Type.TARGET_UNAVAILABLE,
                    "the uri of " + target.connector() + " cannot be used",
                    "Check its host and options, and percent-encode any : / ? # [ ] @ in the user and password. Then send the records again.");
            return deliveries -> Destination.Setback.ofAll(deliveries, problem, Duration.ZERO);
        }
    }

    @Override
    public void close() {
        external.values().forEach(MongoClient::close);
    }

    private static MongoClient connect(String uri) {
        return MongoClients.create(MongoClientSettings.builder()
                .applicationName("sluice")
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(CONNECT_SECONDS, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                        .readTimeout(SILENCE_SECONDS, TimeUnit.SECONDS))
                .applyConnectionString(new ConnectionString(uri))
                .build());
    }
}
