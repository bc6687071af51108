package dev.sluice.runtime.cli.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.ErrorReporter;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = {
            "Create or update all that a bundle names, or nothing if it is invalid.",
            "$${NAME} in a connector's value is read from the environment."
        },
        footer = "  sluice apply markets.yaml")
public final class ApplyCommand extends SluiceCommand {

    @Parameters(paramLabel = "BUNDLE", description = "A JSON or YAML file.")
    Path file;

    @Option(names = "--json", description = "Print each change as a JSON line.")
    boolean json;

    @Override
    protected void run() throws IOException {
        CatalogApi.Applied applied =
                apply(BundleVariables.fill(Documents.read(file), terminal().environment()));
        for (CatalogApi.Change change : applied.changes()) {
            if (json) {
                terminal().jsonLine(change);
            } else {
                out().println(change.kind() + " " + change.name() + " " + change.action());
            }
        }
        if (applied.changes().isEmpty()) {
            say("Nothing changed: " + applied.project() + " already matches " + file + ".");
        }
    }

    private CatalogApi.Applied apply(JsonNode bundle) {
        try {
            return api().call(CatalogApi.APPLY, new CatalogApi.BundleBody(bundle));
        } catch (ApiException e) {
            throw e.flaws().isEmpty()
                    ? e
                    : new CommandException(
                            ErrorReporter.withFlaws(file + " was not applied, and nothing changed:", e.flaws()), e);
        }
    }
}
