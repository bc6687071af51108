package dev.sluice.runtime.cli.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Print a project's bundle, with a placeholder for each secret.",
        footer = "  sluice export --project acme/markets > markets.json")
public final class ExportCommand extends SluiceCommand {

    @Option(names = "--project", required = true, paramLabel = "ORG/PROJECT", description = "The project to export.")
    ProjectRef project;

    @Option(names = "--json", description = "Print it on one line.")
    boolean json;

    @Override
    protected void run() {
        JsonNode bundle =
                api().call(CatalogApi.EXPORT, new CatalogApi.OfProject(project)).bundle();
        out().println(json ? Json.text(bundle) : Bundle.pretty(bundle));
    }
}
