package dev.sluice.runtime.cli.catalog;

import dev.sluice.domain.datris.DatrisImport;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Turn another product's pipelines into a bundle.",
        footer = ImportCommand.EXAMPLE,
        subcommands = ImportCommand.Datris.class)
public final class ImportCommand {

    static final String EXAMPLE = "  sluice import datris prices.json --project acme/markets > markets.json";

    @Command(
            name = "datris",
            description = {
                "Print a bundle for pipelines of Datris. Needs no runtime.",
                "What cannot be carried over is listed on standard error, and leaves its pipeline inactive."
            },
            footer = EXAMPLE)
    static final class Datris extends SluiceCommand {

        @Parameters(arity = "1..*", paramLabel = "CONFIG", description = "A pipeline's JSON, or a list of them.")
        List<Path> files = List.of();

        @Option(names = "--project", required = true, paramLabel = "ORG/PROJECT", description = "The bundle's project.")
        ProjectRef project;

        @Option(names = "--json", description = "Print one line with bundle, leftBehind, notes and variables.")
        boolean json;

        @Override
        protected void run() throws IOException {
            DatrisImport result = convert();
            if (json) {
                terminal().jsonLine(result);
                return;
            }
            out().println(Bundle.pretty(result.bundle()));
            report("Works differently:", result.notes());
            report("Left behind:", result.leftBehind());
            if (!result.inactive().isEmpty()) {
                say("Inactive until you have dealt with that and set active to true: "
                        + String.join(", ", result.inactive()) + ".");
            }
            if (!result.variables().isEmpty()) {
                say("Set these variables before you apply the bundle:");
                result.variables()
                        .forEach(variable -> say("  " + variable.name() + ": " + variable.meaning()
                                + (variable.example().isEmpty() ? "" : ", such as " + variable.example())));
            }
        }

        private DatrisImport convert() throws IOException {
            List<DatrisImport.ConfigFile> configs = new ArrayList<>();
            for (Path file : files) {
                configs.add(new DatrisImport.ConfigFile(file.toString(), Documents.read(file)));
            }
            try {
                return DatrisImport.convert(configs, project);
            } catch (IllegalArgumentException e) {
                throw new CommandException(String.valueOf(e.getMessage()), e);
            }
        }

        private void report(String heading, List<DatrisImport.Remark> remarks) {
            if (!remarks.isEmpty()) {
                say(heading);
            }
            for (DatrisImport.Remark remark : remarks) {
                say("  " + remark.pipeline() + " (" + remark.file() + ") " + remark.path());
                say("    " + remark.message());
            }
        }
    }
}
