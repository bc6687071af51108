package dev.sluice.runtime.source.pull;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.MysqlKind.MysqlConnector;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.SftpKind.SftpConnector;
import dev.sluice.runtime.source.database.DatabaseDriver;
import dev.sluice.runtime.source.database.sql.MysqlDialect;
import dev.sluice.runtime.source.database.sql.PostgresDialect;
import dev.sluice.runtime.source.folder.FolderDriver;
import dev.sluice.runtime.source.sftp.SftpDriver;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullDriver;
import dev.sluice.runtime.source.spi.PullException;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The registry of the drivers that fetch. It passes each call on to the driver of the connector's type. Thread-safe. */
public final class PullDrivers {
    private final Map<ConnectorType, Registration<?, ?>> drivers = new EnumMap<>(ConnectorType.class);

    /** {@code database} is Sluice's own. */
    public PullDrivers(MongoDatabase database, Home home) {
        add(
                ConnectorType.POSTGRES,
                PostgresConnector.class,
                TableSelection.class,
                new DatabaseDriver<>(new PostgresDialect(), database));
        add(
                ConnectorType.MYSQL,
                MysqlConnector.class,
                TableSelection.class,
                new DatabaseDriver<>(new MysqlDialect(), database));
        add(
                ConnectorType.LOCAL_FOLDER,
                Connector.BuiltIn.class,
                FileSelection.class,
                new FolderDriver(database, home, InstantSource.system()));
        add(
                ConnectorType.SFTP,
                SftpConnector.class,
                FileSelection.class,
                new SftpDriver(database, InstantSource.system()));
    }

    /** See {@link PullDriver#hosts}. */
    public List<String> hosts(String name, Connector connector) {
        return of(connector).hosts(name, connector);
    }

    /** Tests a connector, which need not be saved, with the sources that use it. */
    public List<Finding> check(String name, Connector connector, List<PipelineSource> sources)
            throws InterruptedException {
        return of(connector).check(name, connector, sources);
    }

    SourceApi.Listing browse(String name, Connector connector, @Nullable String path)
            throws PullException, InterruptedException {
        return of(connector).browse(name, connector, path);
    }

    SourceApi.SourceSample sample(Connector connector, PipelineSource source)
            throws PullException, InterruptedException {
        return of(connector).sample(connector, source);
    }

    void pull(Pull pull, Connector connector, PipelineSource source) throws PullException, InterruptedException {
        of(connector).pull(pull, connector, source);
    }

    void forget(String key) {
        drivers.values().forEach(registration -> registration.driver().forget(key));
    }

    <C extends Connector.Options, S extends PipelineSource.Options> void add(
            ConnectorType type, Class<C> connectors, Class<S> sources, PullDriver<C, S> driver) {
        drivers.put(type, new Registration<>(connectors, sources, driver));
    }

    private Registration<?, ?> of(Connector connector) {
        return Objects.requireNonNull(
                drivers.get(connector.type()), connector.type().code());
    }

    /** Gives a driver its settings as the classes that it expects. */
    private record Registration<C extends Connector.Options, S extends PipelineSource.Options>(
            Class<C> connectors, Class<S> sources, PullDriver<C, S> driver) {
        List<String> hosts(String name, Connector connector) {
            return driver.hosts(name, connectors.cast(connector.options()));
        }

        List<Finding> check(String name, Connector connector, List<PipelineSource> users) throws InterruptedException {
            // A connector that is being edited may have another type than the sources that use it now.
            List<S> matching = users.stream()
                    .filter(source -> source.type() == connector.type())
                    .map(source -> sources.cast(source.options()))
                    .toList();
            return driver.check(name, connectors.cast(connector.options()), matching);
        }

        SourceApi.Listing browse(String name, Connector connector, @Nullable String path)
                throws PullException, InterruptedException {
            return driver.browse(name, connectors.cast(connector.options()), path);
        }

        SourceApi.SourceSample sample(Connector connector, PipelineSource source)
                throws PullException, InterruptedException {
            return driver.sample(
                    source.connector(), connectors.cast(connector.options()), sources.cast(source.options()));
        }

        void pull(Pull pull, Connector connector, PipelineSource source) throws PullException, InterruptedException {
            driver.pull(pull, connectors.cast(connector.options()), sources.cast(source.options()));
        }
    }
}
