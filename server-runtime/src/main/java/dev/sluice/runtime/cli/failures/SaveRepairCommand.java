package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "save-repair",
        description =
                "Put a repair at the head of the pipeline's prepare list, so that new records get it too. An analyst's waits as a draft.",
        footer = "  sluice failures save-repair fix.json --pipeline acme/markets/stock_price")
final class SaveRepairCommand extends SluiceCommand {

    @Parameters(paramLabel = "STEPS", description = "A file with a JSON array of steps.")
    Path steps;

    @Option(names = "--pipeline", required = true, paramLabel = "P", description = "ORG/PROJECT/PIPELINE.")
    PipelineRef pipeline;

    @Option(names = "--json", description = "Print the pipeline and its version as one JSON object.")
    boolean json;

    @Override
    protected void run() throws IOException {
        if (!Permissions.allow(
                api().call(SessionApi.ME),
                ReplayApi.SAVE_REPAIR,
                pipeline.project().organisation())) {
            saveAsDraft();
            return;
        }
        CatalogApi.PipelineSummary saved = api().call(
                        ReplayApi.SAVE_REPAIR, new ReplayApi.SavedRepair(pipeline, Documents.read(steps), null))
                .summary();
        if (json) {
            terminal().jsonLine(saved);
        } else {
            out().println(saved.pipeline() + " has the repair in version " + saved.version() + ".");
        }
        say("If you keep a bundle, bring it up to date with: sluice export --project " + pipeline.project());
    }

    private void saveAsDraft() throws IOException {
        DraftApi.Draft draft =
                api().call(DraftApi.CREATE, new DraftApi.NewDraft(pipeline, Documents.read(steps), null));
        if (json) {
            terminal().jsonLine(draft);
        } else {
            out().println("The repair waits for an admin, who approves it with: sluice draft approve " + draft.id());
        }
    }
}
