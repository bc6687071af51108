package dev.sluice.runtime.target.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCredential;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.ConnectionOptions;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.BsonDocument;

/** Opens MongoDB targets, with one client for each connector. */
public final class MongoDriver implements AutoCloseable {
    private static final int CONNECT_SECONDS = 5;

    private final MongoClient own;
    private final ConcurrentMap<Connector.Mongo, MongoClient> external = new ConcurrentHashMap<>();

    /** {@code own} is the runtime's client, which this does not close. */
    public MongoDriver(MongoClient own) {
        this.own = own;
    }

    /** The name of a project's built-in database. */
    public static String databaseOf(ProjectRef project) {
        return "data_" + project.organisation() + "_" + project.project();
    }

    public TargetWriter builtIn(ProjectRef project, Target.Mongo target) {
        return new MongoWriter(own.getDatabase(databaseOf(project)), target);
    }

    public TargetWriter external(Connector.Mongo connector, Target.Mongo target) {
        try {
            return new MongoWriter(
                    external.computeIfAbsent(connector, MongoDriver::connect).getDatabase(connector.database()),
                    target);
        } catch (IllegalArgumentException | MongoException e) {
            return TargetWriter.failing(MongoProblems.unusableUri(target.connector()));
        }
    }

    public TargetResults latest(ProjectRef project, String id, Target.Mongo target, int limit) {
        var collection = own.getDatabase(databaseOf(project)).getCollection(target.collection(), BsonDocument.class);
        return new TargetResults(
                id,
                target.connector(),
                collection.getNamespace().getFullName(),
                collection.estimatedDocumentCount(),
                LatestDocuments.read(collection, !target.keyFields().isEmpty(), limit));
    }

    public List<Finding> checkBuiltIn(ProjectRef project, String name) {
        return MongoCheck.run(name, own.getDatabase(databaseOf(project)), List.of());
    }

    public List<Finding> check(String name, Connector.Mongo connector, List<Target.Mongo> targets) {
        try (MongoClient client = connect(connector)) {
            return MongoCheck.run(name, client.getDatabase(connector.database()), targets);
        } catch (IllegalArgumentException | MongoException e) {
            return List.of(Finding.fault(MongoProblems.unusableUri(name)));
        }
    }

    @Override
    public void close() {
        external.values().forEach(MongoClient::close);
    }

    private static MongoClient connect(Connector.Mongo connector) {
        var uri = new ConnectionString(connector.uri().value());
        ConnectionOptions link = connector.link();
        long connect = Math.min(CONNECT_SECONDS, link.timeout().toSeconds());
        MongoClientSettings.Builder settings = MongoClientSettings.builder()
                .applicationName("sluice")
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(connect, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(connect, TimeUnit.SECONDS)
                        .readTimeout(link.timeout().toSeconds(), TimeUnit.SECONDS))
                .applyConnectionString(uri);
        if (!link.authorities().isEmpty()) {
            settings.applyToSslSettings(
                    tls -> tls.enabled(true).context(TrustedCertificates.sslContext(link.authorities())));
        }
        Connector.Login login = connector.login();
        if (login != null) {
            settings.credential(MongoCredential.createCredential(
                    login.user(),
                    authSource(connector.uri().value(), uri),
                    login.password().value().toCharArray()));
        }
        return MongoClients.create(settings.build());
    }

    /** As the driver would have it, if the user stood in the connection string. */
    private static String authSource(String text, ConnectionString uri) {
        return Stream.of(text.split("[?&]"))
                .filter(option -> option.toLowerCase(Locale.ROOT).startsWith("authsource="))
                .map(option -> option.substring(option.indexOf('=') + 1))
                .findFirst()
                .orElse(Objects.requireNonNullElse(uri.getDatabase(), "admin"));
    }
}
