package dev.sluice.runtime.cli.files;

import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.BundleVariables;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.TableUse;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Documents;
import dev.sluice.runtime.cli.terminal.ErrorReporter;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = {
            "Print each record of a file or an archive as a JSON line. Needs no runtime, and sends nothing.",
            "With a bundle, print what one of its pipelines would do with each record."
        },
        footer = {
            "  sluice preview march.csv",
            "  sluice preview march.csv --bundle markets.yaml --pipeline stock_price"
        })
public final class PreviewCommand extends SluiceCommand {

    @Parameters(
            paramLabel = "FILE",
            description = "CSV, TSV, JSON, JSON Lines, XML, Parquet or a workbook, or an archive of them.")
    Path file;

    @Option(names = "--bundle", paramLabel = "BUNDLE", description = "The JSON or YAML file that holds the pipeline.")
    @Nullable
    Path bundle;

    @Option(
            names = "--pipeline",
            paramLabel = "CODE",
            description = "The pipeline's code. Not needed if the bundle has only one.")
    @Nullable
    String code;

    @Option(names = "--json", description = "Changes nothing: the output is always JSON Lines.")
    boolean json;

    @Mixin
    FileFlags flags;

    @Override
    protected void run() throws IOException {
        FileOptions options = flags.options();
        if (bundle == null && code != null) {
            throw usageError("--pipeline needs --bundle, the file that holds the pipeline.");
        }
        if (Files.isDirectory(file)) {
            throw new CommandException(file + " is a folder. Name a file in it, or an archive.");
        }
        LocalFile source = LocalFile.of(file);
        if (!Files.isRegularFile(file)) {
            throw new CommandException(
                    file + " is a pipe or a device, which cannot be read twice. Save the data as a file first.");
        }
        setExitStatus(new PreviewPrinter(
                        terminal(), source, bundle == null ? null : withAllTables(pipeline(bundle)), words(), options)
                .print());
    }

    private Pipeline withAllTables(Pipeline pipeline) {
        Map<String, List<String>> columns = new HashMap<>();
        pipeline.tables().forEach((name, table) -> columns.put(name, table.columns()));
        List<Flaw> missing = TableUse.flaws(pipeline, columns);
        if (!missing.isEmpty()) {
            throw new CommandException(ErrorReporter.withFlaws(
                    "A preview has only the tables in " + bundle
                            + ". `sluice export` writes a bundle with all of them.",
                    missing));
        }
        return pipeline;
    }

    private List<String> words() {
        List<String> words = new ArrayList<>(List.of("sluice", "preview", file.toString()));
        if (bundle != null) {
            words.addAll(List.of("--bundle", bundle.toString()));
        }
        if (code != null) {
            words.addAll(List.of("--pipeline", code));
        }
        return words;
    }

    private Pipeline pipeline(Path from) throws IOException {
        List<Pipeline> pipelines;
        try {
            pipelines = Bundle.parsePipelines(BundleVariables.fillForPreview(
                    Documents.readBundle(from), terminal().environment()));
        } catch (InvalidSpecException e) {
            throw new CommandException(ErrorReporter.withFlaws(from + " cannot be used:", e.flaws()), e);
        }
        if (pipelines.isEmpty()) {
            throw new CommandException(from + " holds no pipeline. Add one, or leave --bundle out.");
        }
        String codes = pipelines.stream().map(Pipeline::code).collect(Collectors.joining(", "));
        if (code == null) {
            if (pipelines.size() > 1) {
                throw usageError(from + " holds several pipelines. Name one with --pipeline: " + codes + ".");
            }
            return pipelines.getFirst();
        }
        // Other commands take acme/markets/stock_price, so people write that here too.
        String wanted = code.substring(code.lastIndexOf('/') + 1);
        return pipelines.stream()
                .filter(pipeline -> pipeline.code().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() ->
                        new CommandException(from + " has no pipeline \"" + wanted + "\". Use one of: " + codes + "."));
    }
}
