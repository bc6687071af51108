package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = {
            "Print the report for whoever sent a file: its open failures, with each wrong cell marked and explained.",
            "Correct it and ingest it, and it resolves those very failures."
        },
        footer = "  sluice runs report 5d41402abc4b2a76b971 > report.xlsx")
final class ReportCommand extends SluiceCommand {
    @Parameters(paramLabel = "RUN", description = "The run's id, from `sluice runs list`.")
    String id;

    @Option(names = "--format", paramLabel = "FORMAT", description = "xlsx (the default) or csv.")
    String format = ReportApi.Format.XLSX.code();

    @Override
    protected void run() {
        ReportApi.Format chosen = LowerCaseCode.find(ReportApi.Format.class, format.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> usageError("--format must be xlsx or csv."));
        if (chosen == ReportApi.Format.XLSX && terminal().interactive()) {
            throw usageError("A workbook cannot be shown here. Add `> report.xlsx`, or --format csv.");
        }
        try (InputStream body = api().download(ReportApi.REPORT, new ReportApi.Report(id, chosen))) {
            terminal().write(body);
        } catch (IOException e) {
            throw new CommandException(
                    "The runtime broke off, so this output is not whole. Check it with `sluice status`, and try again."
                            + " Records with more than 16,380 different fields need --format csv.",
                    e);
        }
    }
}
