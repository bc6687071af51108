package dev.sluice.runtime.source.database;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.source.database.seen.SeenRowStore;
import dev.sluice.runtime.source.database.sql.SourceDatabase;
import dev.sluice.runtime.source.database.sql.SourceQuery;
import dev.sluice.runtime.source.database.sql.SourceTable;
import dev.sluice.runtime.source.database.sql.SqlDialect;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullDriver;
import dev.sluice.runtime.source.spi.PullException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fetches rows from one kind of SQL database. Each call has a connection of its own.
 *
 * @param <C> the settings of a connector
 */
public final class DatabaseDriver<C extends Connector.Options> implements PullDriver<C, TableSelection> {
    private static final int LISTED = 1_000;
    private static final int SAMPLE_BYTES = 4 << 20;

    private final SqlDialect<C> dialect;
    private final TableStateStore states;
    private final SeenRowStore seenRows;

    /** {@code own} is Sluice's database. */
    public DatabaseDriver(SqlDialect<C> dialect, MongoDatabase own) {
        this.dialect = dialect;
        states = new TableStateStore(own);
        seenRows = new SeenRowStore(own);
    }

    @Override
    public List<String> hosts(String name, C connector) {
        return dialect.hosts(connector);
    }

    @Override
    public List<Finding> check(String name, C connector, List<TableSelection> sources) throws InterruptedException {
        List<Finding> findings = new ArrayList<>();
        try (SourceDatabase database = SourceDatabase.open(dialect, name, connector)) {
            findings.add(Finding.good("Connected to " + database.product() + "."));
        } catch (PullException e) {
            return List.of(e.finding());
        }
        for (TableSelection source : sources) {
            try (SourceDatabase database = SourceDatabase.open(dialect, name, connector)) {
                SourceQuery query = database.describe(source);
                RowShape shape = RowShape.of(query);
                database.readFirst(query, 1).next();
                findings.add(Finding.good((query.table() == null
                                ? "The query"
                                : "The table " + query.table().shortName())
                        + " can be read. Each pull takes the rows that are new or changed, "
                        + (shape.cursor() == null ? "and reads all to find them." : "by " + shape.cursor() + ".")));
            } catch (PullException e) {
                findings.add(e.finding());
            }
        }
        return findings;
    }

    @Override
    public SourceApi.Listing browse(String name, C connector, @Nullable String path)
            throws PullException, InterruptedException {
        try (SourceDatabase database = SourceDatabase.open(dialect, name, connector)) {
            if (path != null) {
                List<SourceApi.Item> columns =
                        database
                                .describe(new TableSelection(path, null, null, List.of(), Duration.ZERO))
                                .columns()
                                .stream()
                                .map(column -> new SourceApi.Item(
                                        column.name(),
                                        column.name(),
                                        SourceApi.ItemKind.COLUMN,
                                        null,
                                        null,
                                        column.type()))
                                .toList();
                return new SourceApi.Listing(path, columns, false);
            }
            List<SourceTable> tables = database.tables();
            List<SourceApi.Item> items = tables.stream()
                    .sorted(Comparator.comparing((SourceTable table) -> !table.inReach())
                            .thenComparing(SourceTable::shortName))
                    .limit(LISTED)
                    .map(table -> new SourceApi.Item(
                            table.shortName(), table.shortName(), SourceApi.ItemKind.TABLE, null, null, null))
                    .toList();
            return new SourceApi.Listing(null, items, tables.size() > LISTED);
        }
    }

    @Override
    public SourceApi.SourceSample sample(String name, C connector, TableSelection source)
            throws PullException, InterruptedException {
        try (SourceDatabase database = SourceDatabase.open(dialect, name, connector)) {
            SourceQuery query = database.describe(source);
            var lines = new RowLines(query);
            var content = new ByteArrayOutputStream();
            SourceDatabase.Rows rows = database.readFirst(query, ReadLimits.SAMPLE_ROWS);
            for (List<@Nullable String> row = rows.next();
                    row != null && content.size() < SAMPLE_BYTES;
                    row = rows.next()) {
                content.writeBytes(lines.line(row));
            }
            if (content.size() == 0) {
                throw new PullException("The source has no rows yet. Add one, or write the schema by hand.");
            }
            return new SourceApi.SourceSample(
                    lines.fileName(), Base64.getEncoder().encodeToString(content.toByteArray()));
        }
    }

    @Override
    public void pull(Pull pull, C connector, TableSelection source) throws PullException, InterruptedException {
        try (SourceDatabase database = SourceDatabase.open(dialect, pull.connector(), connector)) {
            new TablePull(pull, database, dialect.location(connector), source, states, seenRows).run();
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new PullException(
                    "Sluice could not write its temporary files: " + e.getMessage() + ". Free some space.");
        }
    }

    @Override
    public void forget(String key) {
        states.forget(key);
        seenRows.forget(key);
    }
}
