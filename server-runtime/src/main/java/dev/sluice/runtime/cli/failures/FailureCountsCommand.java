package dev.sluice.runtime.cli.failures;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "counts",
        description = "Count each pipeline's failures by status. One that only the bucket knows is shown by its ids.",
        footer = "  sluice failures counts")
final class FailureCountsCommand extends SluiceCommand {

    @Option(names = "--json", description = "Print each pipeline's counts as a JSON line.")
    boolean json;

    @Override
    protected void run() {
        List<PipelineNode> pipelines = api().call(FailureApi.TREE).organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .flatMap(project -> project.pipelines().stream())
                .toList();
        if (json) {
            pipelines.forEach(node -> terminal()
                    .jsonLine(Json.object().put("pipeline", node.address()).<ObjectNode>setAll((ObjectNode)
                            Json.tree(node.counts()))));
        } else if (pipelines.isEmpty()) {
            say("There are no pipelines yet. Add one with: sluice apply BUNDLE");
        } else {
            table(
                    List.of("PIPELINE", "OPEN", "REPLAYING", "RESOLVED", "ARCHIVED"),
                    pipelines,
                    node -> List.of(
                            node.address(),
                            node.counts().open(),
                            node.counts().replaying(),
                            node.counts().resolved(),
                            node.counts().archived()));
        }
        UnreadRows.tell(terminal(), null);
    }
}
