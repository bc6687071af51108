package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = {
            "Print failures as JSON Lines, or their records as CSV for a spreadsheet.",
            "Correct the CSV and ingest it, and it resolves those very failures."
        },
        footer = "  sluice failures export --pipeline acme/markets/stock_price --format csv > fix.csv")
final class FailureExportCommand extends SluiceCommand {

    @Mixin
    SelectionOptions.WithStatus options;

    @Option(names = "--format", paramLabel = "FORMAT", description = "jsonl (the default) or csv.")
    String format = FailureApi.Format.JSONL.code();

    @Override
    protected void run() throws IOException {
        FailureApi.Format chosen = LowerCaseCode.find(FailureApi.Format.class, format.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> usageError("--format must be jsonl or csv."));
        print(terminal(), new FailureApi.Export(options.selectionWithStatus(), chosen, null));
    }

    static void print(Terminal terminal, FailureApi.Export export) throws IOException {
        InputStream body = terminal.api().download(FailureApi.EXPORT, export);
        try (Reader text = new InputStreamReader(body, StandardCharsets.UTF_8)) {
            text.transferTo(terminal.out());
        } catch (IOException e) {
            throw new CommandException(
                    "The runtime broke off, so this output is not whole. Check it with `sluice status`, and try again.",
                    e);
        }
    }
}
