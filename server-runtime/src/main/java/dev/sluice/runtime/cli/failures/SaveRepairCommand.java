package dev.sluice.runtime.cli.failures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.api.repair.RepairApi;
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

    @Option(names = "--force", description = "Save it although it changes or fails recent good records.")
    boolean force;

    @Option(names = "--json", description = "Print the pipeline and its version as one JSON object.")
    boolean json;

    @Override
    protected void run() throws IOException {
        JsonNode repair = Documents.read(steps);
        var text = new TrialText(terminal(), json);
        RepairApi.Trial trial = api().call(RepairApi.TRY, new RepairApi.TrialRequest(pipeline, repair));
        if (!Permissions.allow(
                api().call(SessionApi.ME),
                ReplayApi.SAVE_REPAIR,
                pipeline.project().organisation())) {
            text.describe(trial);
            saveAsDraft(repair);
            return;
        }
        CatalogApi.PipelineSummary saved = text.listingIfRefused(() ->
                        api().call(ReplayApi.SAVE_REPAIR, new ReplayApi.SavedRepair(pipeline, repair, null, force)))
                .summary();
        text.describe(trial);
        if (json) {
            terminal().jsonLine(saved);
        } else {
            out().println(saved.pipeline() + " has the repair in version " + saved.version() + ".");
        }
        say("If you keep a bundle, bring it up to date with: sluice export --project " + pipeline.project());
        UnreadRows.tell(terminal(), pipeline.toString());
    }

    private void saveAsDraft(JsonNode repair) {
        DraftApi.Draft draft = api().call(DraftApi.CREATE, new DraftApi.NewDraft(pipeline, repair, null));
        if (json) {
            terminal().jsonLine(draft);
        } else {
            out().println("The repair waits for an admin, who approves it with: sluice draft approve " + draft.id());
        }
    }
}
