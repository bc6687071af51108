package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "draft",
        description = "List, approve and discard the repairs and answers that wait for an admin.",
        footer = "  sluice draft list",
        subcommands = {DraftCommand.ListDrafts.class, DraftCommand.Approve.class, DraftCommand.Discard.class})
public final class DraftCommand {
    @Command(
            name = "list",
            description = "Show the answers and repairs that wait for an admin, with their steps.",
            footer = "  sluice draft list --pipeline acme/markets/stock_price")
    static final class ListDrafts extends SluiceCommand {

        @Option(names = "--pipeline", paramLabel = "P", description = "Only those of ORG/PROJECT/PIPELINE.")
        @Nullable
        PipelineRef pipeline;

        @Option(names = "--json", description = "Print each draft as a JSON line.")
        boolean json;

        @Override
        protected void run() {
            List<DraftApi.Draft> drafts =
                    api().call(DraftApi.LIST, new DraftApi.Query(pipeline)).drafts();
            if (json) {
                drafts.forEach(terminal()::jsonLine);
            } else if (drafts.isEmpty()) {
                say("No draft waits for an admin.");
            } else {
                drafts.forEach(this::show);
            }
        }

        private void show(DraftApi.Draft draft) {
            out().println(Terminal.printable(draft.id() + "  " + draft.pipeline() + ", by " + draft.author()
                    + " on version " + draft.baseVersion() + (draft.note() == null ? "" : ": " + draft.note())));
            if (draft.answer() != null) {
                out().println("  " + Terminal.printable(draft.answer().description()));
            }
            draft.repair().forEach(step -> out().println("  " + Terminal.printable(Json.text(step))));
        }
    }

    @Command(
            name = "approve",
            description =
                    "Put a repair at the head of its pipeline's prepare list, as a new version, or remember an answer.",
            footer = "  sluice draft approve 9d41c2e07ab35f68c01e7d24")
    static final class Approve extends SluiceCommand {

        @Parameters(paramLabel = "ID", description = "The draft's id from `sluice draft list`.")
        String id;

        @Option(names = "--force", description = "Approve a repair although it changes or fails recent good records.")
        boolean force;

        @Override
        protected void run() {
            Optional<DraftApi.Draft> found = api().call(DraftApi.LIST, new DraftApi.Query(null)).drafts().stream()
                    .filter(draft -> draft.id().equals(id))
                    .findFirst();
            boolean isAnswer = found.map(DraftApi.Draft::answer).isPresent();
            var text = new TrialText(terminal(), false);
            Optional<RepairApi.Trial> trial = found.filter(_ -> !isAnswer)
                    .map(draft ->
                            api().call(RepairApi.TRY, new RepairApi.TrialRequest(draft.pipeline(), draft.repair())));
            CatalogApi.PipelineSummary saved = text.listingIfRefused(
                            () -> api().call(DraftApi.APPROVE, new DraftApi.OfDraft(id, force)))
                    .summary();
            trial.ifPresent(text::describe);
            out().println(saved.pipeline()
                    + (isAnswer ? " remembers the answer." : " has the repair in version " + saved.version() + "."));
        }
    }

    @Command(
            name = "discard",
            description = "Discard a draft.",
            footer = "  sluice draft discard 9d41c2e07ab35f68c01e7d24")
    static final class Discard extends SluiceCommand {

        @Parameters(paramLabel = "ID", description = "The draft's id from `sluice draft list`.")
        String id;

        @Override
        protected void run() {
            DraftApi.Draft draft = api().call(DraftApi.DISCARD, new DraftApi.OfDraft(id));
            say("The draft by " + draft.author() + " for " + draft.pipeline() + " is discarded.");
        }
    }
}
