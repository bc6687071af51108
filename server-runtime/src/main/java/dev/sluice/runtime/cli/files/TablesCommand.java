package dev.sluice.runtime.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.upload.TableFile;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tables",
        description = "Put, list, show and remove the reference tables that the step lookup reads.",
        footer = "  sluice tables put countries countries.csv --project acme/markets",
        subcommands = {
            TablesCommand.Put.class,
            TablesCommand.ListTables.class,
            TablesCommand.Show.class,
            TablesCommand.Remove.class
        })
public final class TablesCommand {

    /** What all four commands take. */
    abstract static class OfOneProject extends SluiceCommand {
        @Option(names = "--project", required = true, paramLabel = "ORG/PROJECT", description = "The tables' project.")
        ProjectRef project;

        @Option(names = "--json", description = "Print JSON lines.")
        boolean json;
    }

    @Command(
            name = "put",
            description = "Read a file as a table, or as a table's next version.",
            footer = "  sluice tables put countries countries.xlsx --key iso --project acme/markets")
    static final class Put extends OfOneProject {
        @Parameters(index = "0", paramLabel = "NAME", description = "The name by which steps know the table.")
        String name;

        @Parameters(index = "1", paramLabel = "FILE", description = "A file in any format that Sluice reads.")
        Path file;

        @Option(
                names = "--key",
                paramLabel = "COLUMN",
                description = "The column with the keys. Unless given, the table's present one, or else the first.")
        @Nullable
        String key;

        @Mixin
        FileFlags flags;

        @Override
        protected void run() throws IOException {
            FileOptions options = flags.options();
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new CommandException(file + " is a folder, a pipe or a device. Name a file.");
            }
            switch (TableFile.read(LocalFile.of(file), options, key == null ? presentKey() : key)) {
                case TableFile.Read read -> put(read);
                case TableFile.Refused(String reason) ->
                    throw new CommandException(Terminal.printable(file + " cannot be a table. " + reason));
                case TableFile.Ambiguous(Question question) -> {
                    List<String> words = new ArrayList<>(
                            List.of("sluice", "tables", "put", name, file.toString(), "--project", project.toString()));
                    if (key != null) {
                        words.addAll(List.of("--key", key));
                    }
                    throw new CommandException(Stream.concat(
                                    Stream.of(file + " can be read in more than one way. " + question.reason()),
                                    ReadingText.choices(
                                            question,
                                            answer -> FileFlags.commandLine(words, answer.withDefaults(options)))
                                            .stream())
                            .map(Terminal::printable)
                            .collect(Collectors.joining("\n  ")));
                }
            }
        }

        private @Nullable String presentKey() {
            return api().call(TableApi.LIST, new CatalogApi.OfProject(project)).tables().stream()
                    .filter(table -> table.name().equals(name))
                    .map(TableApi.Table::key)
                    .findFirst()
                    .orElse(null);
        }

        private void put(TableFile.Read read) {
            Stream.concat(Stream.of(read.layout()), read.leftOut().stream())
                    .forEach(note -> say(Terminal.printable(file + ": " + note)));
            TableApi.Saved saved = api().call(
                            TableApi.PUT,
                            new TableApi.NewContent(project, name, read.table().toJson()));
            TableApi.Table table = saved.table();
            if (json) {
                terminal().jsonLine(saved);
            } else {
                say(Terminal.printable(String.format(
                        Locale.ROOT,
                        "The table %s is %s at version %d. Key: %s. Rows: %,d.",
                        name,
                        saved.changed() ? "now" : "unchanged,",
                        table.version(),
                        table.key(),
                        table.rows())));
            }
        }
    }

    @Command(
            name = "list",
            description = "Show a project's tables, and the pipelines that use them.",
            footer = "  sluice tables list --project acme/markets")
    static final class ListTables extends OfOneProject {
        @Override
        protected void run() {
            list(
                    json,
                    api().call(TableApi.LIST, new CatalogApi.OfProject(project)).tables(),
                    project + " has no tables. Add one with `sluice tables put`.",
                    List.of("NAME", "VERSION", "ROWS", "KEY", "SAVED", "BY", "USED BY"),
                    table -> List.of(
                            table.name(),
                            table.version(),
                            table.rows(),
                            table.key(),
                            table.savedAt(),
                            table.author(),
                            String.join(", ", table.usedBy())));
        }
    }

    @Command(
            name = "show",
            description = "Print a table's rows. What --json prints can be put again, to go back to a version.",
            footer = "  sluice tables show countries --version 3 --json --project acme/markets > countries.jsonl")
    static final class Show extends OfOneProject {
        @Parameters(paramLabel = "NAME", description = "The table's name.")
        String name;

        @Option(names = "--version", paramLabel = "N", description = "An earlier version.")
        @Nullable
        Integer version;

        @Override
        protected void run() {
            TableApi.Content shown = api().call(TableApi.SHOW, new TableApi.OfVersion(project, name, version));
            List<String> columns = shown.table().columns();
            List<JsonNode> rows = shown.content().path("rows").valueStream().toList();
            if (!json) {
                table(
                        columns,
                        rows,
                        row -> row.valueStream().map(Values::plainText).toList());
                return;
            }
            var header = new TableHeader(columns);
            rows.forEach(row -> terminal().jsonLine(header.row(row.valueStream().toArray(JsonNode[]::new))));
        }
    }

    @Command(
            name = "remove",
            description = "Remove a table that no pipeline uses, with all its versions.",
            footer = "  sluice tables remove countries --project acme/markets")
    static final class Remove extends OfOneProject {
        @Parameters(paramLabel = "NAME", description = "The table's name.")
        String name;

        @Override
        protected void run() {
            TableApi.Table removed = api().call(TableApi.REMOVE, new TableApi.OfTable(project, name));
            if (json) {
                terminal().jsonLine(removed);
            } else {
                say("The table " + removed.name() + " is removed.");
            }
        }
    }
}
