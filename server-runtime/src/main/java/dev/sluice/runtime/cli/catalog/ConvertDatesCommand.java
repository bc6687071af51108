package dev.sluice.runtime.cli.catalog;

import static dev.sluice.runtime.cli.terminal.ProgressLine.count;

import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "convert-dates",
        description = {
            "Turn the dates that a MongoDB target holds as text into BSON dates.",
            "Times are cut to milliseconds. It is safe to repeat, and to run during loads."
        },
        footer = "  sluice convert-dates --pipeline acme/markets/stock_price --target prices")
public final class ConvertDatesCommand extends SluiceCommand {
    @Option(names = "--pipeline", required = true, paramLabel = "PIPELINE", description = "As ORG/PROJECT/CODE.")
    PipelineRef pipeline;

    @Option(names = "--target", required = true, paramLabel = "ID", description = "The target's id in the pipeline.")
    String target;

    @Option(names = "--json", description = "Print the counts as one JSON object.")
    boolean json;

    @Override
    protected void run() {
        var total = new ResultApi.Converted(0, 0, null);
        try (var progress = new ProgressLine(terminal())) {
            do {
                progress.show("Converted " + count(total.converted(), "value"));
                ResultApi.Converted part =
                        api().call(ResultApi.CONVERT_DATES, new ResultApi.ConvertDates(pipeline, target, total.next()));
                total = new ResultApi.Converted(
                        total.converted() + part.converted(), total.notDates() + part.notDates(), part.next());
            } while (total.next() != null);
        }
        if (json) {
            terminal().jsonLine(total);
        } else {
            out().println("Converted " + count(total.converted(), "value") + "."
                    + (total.notDates() == 0
                            ? ""
                            : " Left as text, because they are no ISO dates: " + count(total.notDates(), "value")
                                    + "."));
        }
    }
}
