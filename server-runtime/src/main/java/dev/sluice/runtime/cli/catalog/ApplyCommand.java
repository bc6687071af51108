package dev.sluice.runtime.cli.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.pipeline.BundleVariables;
import dev.sluice.domain.model.spec.Flaw;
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
            "It refuses to undo a change that was not made by apply, such as a pause or a saved repair.",
            "$${NAME} in a connector's value or a salt is read from the environment."
        },
        footer = "  sluice apply markets.yaml")
public final class ApplyCommand extends SluiceCommand {

    private static final String WAY_OUT =
            "To keep those changes, export the project again and make your edits there. To undo them, add --force.";

    @Parameters(paramLabel = "BUNDLE", description = "A JSON or YAML file.")
    Path file;

    @Option(names = "--force", description = "Apply it even if that undoes such changes.")
    boolean force;

    @Option(names = "--dry-run", description = "Print what it would change and undo, and change nothing.")
    boolean dryRun;

    @Option(names = "--json", description = "Print each change as a JSON line.")
    boolean json;

    @Override
    protected void run() throws IOException {
        CatalogApi.Applied applied = apply(
                BundleVariables.fill(Documents.readBundle(file), terminal().environment()));
        for (CatalogApi.Change change : applied.changes()) {
            if (json) {
                terminal().jsonLine(change);
            } else {
                out().println(change.kind() + " " + change.name() + " " + change.action());
            }
        }
        for (Flaw change : applied.undone()) {
            if (json) {
                terminal().jsonLine(new CatalogApi.Change("edit", change.message(), "undone"));
            } else {
                out().println("undoes: " + change);
            }
        }
        if (!force && !applied.undone().isEmpty()) {
            throw new CommandException(file + " would be refused. " + WAY_OUT);
        }
        if (applied.changes().isEmpty()) {
            say("Nothing changed: " + applied.project() + " already matches " + file + ".");
        } else if (dryRun) {
            say("This was a dry run, so nothing changed.");
        }
    }

    private CatalogApi.Applied apply(JsonNode bundle) {
        try {
            return api().call(
                            dryRun ? CatalogApi.PREVIEW_APPLY : CatalogApi.APPLY,
                            new CatalogApi.BundleBody(bundle, force));
        } catch (ApiException e) {
            if (e.flaws().isEmpty()) {
                throw e;
            }
            String refusal = file + " was not applied, and nothing changed";
            throw new CommandException(
                    e.code() == ErrorCode.CONFLICT
                            ? ErrorReporter.withFlaws(refusal + ". It would undo:", e.flaws()) + "\n" + WAY_OUT
                            : ErrorReporter.withFlaws(refusal + ":", e.flaws()),
                    e);
        }
    }
}
