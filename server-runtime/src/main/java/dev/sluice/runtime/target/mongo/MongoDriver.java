package dev.sluice.runtime.target.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCredential;
import com.mongodb.MongoException;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.TrustedCertificates;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.target.ConnectionOptions;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.MongoKind.MongoConnector;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.UndoLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes to external MongoDB servers, with one client for each connector. */
public final class MongoDriver implements TargetDriver<MongoConnector, MongoTarget> {
    private static final int CONNECT_SECONDS = 5;
    private static final Pattern PROXY = Pattern.compile("(?i)[?&;]proxyHost=([^&;]*)");

    private static final Pattern AROUND_HOSTS = Pattern.compile("^[^/]*//([^/?]*@)?|[/?].*");

    private final ConcurrentMap<MongoConnector, MongoClient> clients = new ConcurrentHashMap<>();
    private final MongoDatabase own;
    private final UndoNotes notes;

    /** {@code own} is Sluice's own database. */
    public MongoDriver(MongoDatabase own, UndoNotes notes) {
        this.notes = notes;
        this.own = own;
    }

    /** The name in a mongodb+srv address is not a host: DNS gives the hosts at each connection. */
    @Override
    public List<String> hosts(String name, MongoConnector connector) {
        String uri = connector.uri().value();
        List<String> hosts = new ArrayList<>();
        PROXY.matcher(uri).results().forEach(proxy -> hosts.add(proxy.group(1)));
        if (!uri.startsWith("mongodb+srv:")) {
            try {
                new ConnectionString(uri).getHosts().forEach(host -> hosts.add(new ServerAddress(host).getHost()));
            } catch (IllegalArgumentException | MongoException e) {
                // The driver's message may quote the password.
                throw ApiException.invalid("The uri of the connector " + name + " is no connection string that MongoDB"
                        + " takes. Check its hosts and options.");
            }
        }
        return hosts;
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, MongoConnector connector, MongoTarget target) {
        try {
            return writer(pipeline, name, connector, target);
        } catch (ProblemException e) {
            return TargetWriter.failing(e.problem());
        }
    }

    @Override
    public UndoLog undoLog(LivePipeline pipeline, String name, MongoConnector connector, MongoTarget target) {
        return new MongoUndoLog(
                name,
                MongoWriter.place(connector.database(), target),
                !target.keyFields().isEmpty(),
                notes,
                () -> writer(pipeline, name, connector, target));
    }

    @Override
    public List<Finding> check(ProjectRef project, String name, MongoConnector connector, List<MongoTarget> targets) {
        try (MongoClient client = connect(connector)) {
            return MongoCheck.run(name, client.getDatabase(connector.database()), targets);
        } catch (IllegalArgumentException | MongoException e) {
            return List.of(Finding.fault(MongoProblems.unusableUri(name)));
        }
    }

    @Override
    public void close() {
        clients.values().forEach(MongoClient::close);
    }

    MongoDatabase database(MongoConnector connector) {
        return client(connector).getDatabase(connector.database());
    }

    private MongoClient client(MongoConnector connector) {
        return clients.computeIfAbsent(connector, MongoDriver::connect);
    }

    private MongoWriter writer(LivePipeline pipeline, String name, MongoConnector connector, MongoTarget target) {
        try {
            return new MongoWriter(
                    name,
                    new MongoWriter.Server(
                            client(connector),
                            AROUND_HOSTS.matcher(connector.uri().value()).replaceAll("")),
                    database(connector),
                    target,
                    FieldPath.of(MongoWriter.dateFields(pipeline, target).keySet()),
                    own,
                    notes,
                    pipeline.id());
        } catch (IllegalArgumentException | MongoException e) {
            throw new ProblemException(MongoProblems.unusableUri(name));
        }
    }

    private static MongoClient connect(MongoConnector connector) {
        var uri = new ConnectionString(connector.uri().value());
        ConnectionOptions connection = connector.connection();
        long connect = Math.min(CONNECT_SECONDS, connection.timeout().toSeconds());
        MongoClientSettings.Builder settings = MongoClientSettings.builder()
                .applicationName(Mongo.APPLICATION_NAME)
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(connect, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(connect, TimeUnit.SECONDS)
                        .readTimeout(connection.timeout().toSeconds(), TimeUnit.SECONDS))
                .applyConnectionString(uri);
        if (!connection.authorities().isEmpty()) {
            settings.applyToSslSettings(
                    tls -> tls.enabled(true).context(TrustedCertificates.sslContext(connection.authorities())));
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

    /** The database that the driver would authenticate against, if the user were in the connection string. */
    private static String authSource(String text, ConnectionString uri) {
        return Stream.of(text.split("[?&]"))
                .filter(option -> option.toLowerCase(Locale.ROOT).startsWith("authsource="))
                .map(option -> option.substring(option.indexOf('=') + 1))
                .findFirst()
                .orElse(Objects.requireNonNullElse(uri.getDatabase(), "admin"));
    }
}
