package dev.sluice.runtime.cli.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The file options as flags, for the commands that read or send files. */
final class FileFlags {
    @Spec
    CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, tsv, json, jsonl, xml or xlsx. Like the options below, it is detected if left out.")
    @Nullable
    String format;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as UTF-8, windows-1252 or Shift_JIS.")
    @Nullable
    String encoding;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "What separates cells: one character, or tab.")
    @Nullable
    String delimiter;

    @Option(names = "--quote", paramLabel = "CHAR", description = "What encloses cells: one character, or none.")
    @Nullable
    String quote;

    @Option(
            names = "--escape",
            paramLabel = "STYLE",
            description = "How a quote is written inside quotes: double or backslash.")
    @Nullable
    String escape;

    @Option(names = "--trim", negatable = true, description = "Whether to drop the spaces around unquoted cells.")
    @Nullable
    Boolean trim;

    @Option(
            names = "--header-row",
            paramLabel = "N",
            description = "The line that names the columns, from 1; 0 if none does.")
    @Nullable
    Integer headerRow;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The workbook's sheet, by name or by number from 1.")
    @Nullable
    String sheet;

    @Option(
            names = "--record-path",
            paramLabel = "PATH",
            description = "Where the records lie: $.data.rows in JSON, /export/row in XML.")
    @Nullable
    String recordPath;

    @Option(
            names = "--lists",
            paramLabel = "NAME",
            split = ",",
            description = "XML elements that are lists even where they occur once.")
    @Nullable
    List<String> lists;

    @Option(
            names = "--decimal-mark",
            paramLabel = "CHAR",
            description = "A point or a comma, for the schema's number fields.")
    @Nullable
    String decimalMark;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "dmy, mdy or ymd, for the schema's date fields.")
    @Nullable
    String dateOrder;

    /** Wrong usage if a flag's value is not one that its option takes. */
    FileOptions options() {
        ObjectNode given = Json.object()
                .put("format", format)
                .put("encoding", encoding)
                .put("delimiter", delimiter)
                .put("quote", quote)
                .put("escape", escape)
                .put("trim", trim)
                .put("headerRow", headerRow)
                .put("sheet", sheet)
                .put("recordPath", recordPath)
                .put("decimalMark", decimalMark)
                .put("dateOrder", dateOrder);
        if (lists != null) {
            given.set("lists", Json.tree(lists));
        }
        try {
            return FileOptions.parse(given);
        } catch (InvalidSpecException e) {
            throw new ParameterException(
                    command.commandLine(),
                    e.flaws().stream().map(FileFlags::complaint).collect(Collectors.joining("\n")),
                    e);
        }
    }

    private static String complaint(Flaw flaw) {
        String option = flaw.path().split("/", -1)[1];
        return "--" + option.replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT) + ": " + flaw.message();
    }
}
