package dev.sluice.domain.datris;

import static dev.sluice.domain.datris.ConfigValues.flaws;
import static dev.sluice.domain.datris.ConfigValues.freeName;
import static dev.sluice.domain.datris.ConfigValues.isSet;
import static dev.sluice.domain.datris.ConfigValues.known;
import static dev.sluice.domain.datris.ConfigValues.lowerCase;
import static dev.sluice.domain.datris.ConfigValues.text;
import static dev.sluice.domain.datris.ConfigValues.texts;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.target.ConnectorType;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns {@code databaseAttributes} into a source. It is a query, so that no column is fetched that Datris left in the
 * database.
 *
 * @param fields the schema's names, which Datris gives to the selected columns by position
 */
record TableSourceConverter(List<String> fields, ImportedConnectors connectors, Notes notes) {

    /** Datris puts names into its query as they are written, so they are bare or already quoted. */
    private static final String NAME = "[\\p{L}_][\\p{L}\\d_$]*|\"[^\"\\p{Cntrl}]+\"|`[^`\\p{Cntrl}]+`";

    private static final Pattern QUALIFIED_NAME = Pattern.compile("(" + NAME + ")(\\.(" + NAME + ")){0,2}");

    Optional<ObjectNode> convert(Spec given) {
        known(
                given,
                "type",
                "postgresSecretsName",
                "mysqlSecretsName",
                "mssqlSecretsName",
                "cronExpression",
                "database",
                "schema",
                "table",
                "includeFields",
                "timestampFieldName",
                "sqlOverride",
                "outputDelimiter");
        String kind = lowerCase(given.get("type").text());
        if (!List.of("postgres", "mysql").contains(kind)) {
            given.get("type")
                    .refuse(
                            "Sluice pulls from PostgreSQL, MySQL and MariaDB. Export the rows to files, and add a folder source.");
            return Optional.empty();
        }
        boolean postgres = kind.equals("postgres");
        Optional<String> override = text(given.get("sqlOverride"));
        Optional<ObjectNode> selection = override.isPresent()
                ? Optional.of(ownQuery(given.get("sqlOverride"), override.get(), postgres))
                : byCursor(given, postgres);
        return selection.map(rows -> {
            ObjectNode source = Json.object()
                    .put("connector", connector(given, kind, postgres))
                    .setAll(rows);
            return source.setAll(schedule(given.get("cronExpression")));
        });
    }

    private String connector(Spec given, String kind, boolean postgres) {
        String secret = text(given.get(kind + "SecretsName")).orElse("database");
        return connectors.named(
                postgres ? ConnectorType.POSTGRES : ConnectorType.MYSQL,
                "source-" + secret,
                List.of("source"),
                settings -> settings.askForDatabase(
                        "the database in the secret " + secret,
                        postgres ? "postgresql://host:5432/database" : "mysql://host:3306/database"));
    }

    /** PostgreSQL renames columns by position. MariaDB cannot, so there a name that differs fails the pull. */
    private ObjectNode ownQuery(Spec given, String query, boolean postgres) {
        notes.add(
                given,
                "After the first pull, only rows that are new or changed are delivered."
                        + (postgres
                                ? ""
                                : " The query's columns must have the schema's names: where they differ, add AS."));
        if (fields.isEmpty()) {
            return Json.object().put("query", query);
        }
        String names = fields.stream().map(name -> quoted(name, postgres)).collect(Collectors.joining(", "));
        String inner = query.strip().replaceFirst(";$", "");
        return Json.object()
                .put(
                        "query",
                        "SELECT " + names + " FROM (\n" + inner + "\n) AS q" + (postgres ? " (" + names + ")" : ""));
    }

    private Optional<ObjectNode> byCursor(Spec given, boolean postgres) {
        Spec included = given.get("includeFields");
        List<String> selected = isSet(included) ? texts(included) : fields;
        if (fields.isEmpty() || selected.size() < fields.size()) {
            included.refuse(
                    "The schema must have fields, and a column must be selected for each. Add the source by hand.");
            return Optional.empty();
        }
        // A PostgreSQL connection is to one database, so its name adds nothing.
        String table = Stream.of(
                        postgres ? Optional.<String>empty() : text(given.get("database")),
                        text(given.get("schema")),
                        Optional.of(given.get("table").text()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("."));
        Spec timestamp = given.get("timestampFieldName");
        if (!areNames(given.get("table"), List.of(table))
                || !areNames(included, selected)
                || !areNames(timestamp, List.of(timestamp.text()))) {
            return Optional.empty();
        }
        var columns = new StringJoiner(", ");
        String cursor = null;
        for (int i = 0; i < fields.size(); i++) {
            columns.add(named(selected.get(i), fields.get(i), postgres));
            cursor = selected.get(i).equalsIgnoreCase(timestamp.text()) ? fields.get(i) : cursor;
        }
        if (cursor == null) {
            cursor = freeName(
                    lowerCase(timestamp.text()).replaceAll("[^\\w]", ""),
                    name -> !name.isEmpty() && !fields.contains(name));
            columns.add(named(timestamp.text(), cursor, postgres));
        }
        return Optional.of(Json.object()
                .put("query", "SELECT " + columns + " FROM " + table)
                .put("cursor", cursor));
    }

    private static String named(String column, String name, boolean postgres) {
        return column.equals(name) ? column : column + " AS " + quoted(name, postgres);
    }

    private static String quoted(String name, boolean postgres) {
        String quote = postgres ? "\"" : "`";
        return quote + name.replace(quote, quote + quote) + quote;
    }

    private static boolean areNames(Spec given, List<String> names) {
        boolean plain = names.stream().allMatch(QUALIFIED_NAME.asMatchPredicate());
        if (!plain) {
            given.refuse("This is not the name of a table or a column. Add the source by hand, with a query.");
        }
        return plain;
    }

    private ObjectNode schedule(Spec cron) {
        Optional<ObjectNode> schedule = QuartzCron.convert(cron.text())
                .filter(converted -> flaws(converted, Schedule::parse).isEmpty());
        if (schedule.isEmpty()) {
            cron.refuse("No five-field cron line means the same, so the source pulls every hour. Choose its schedule.");
        } else if (schedule.get().has(Schedule.CRON)) {
            notes.add(
                    cron, "The schedule is in UTC. If the Datris server has another zone, give the source that zone.");
        }
        return schedule.orElseGet(Json::object);
    }
}
