package dev.sluice.domain.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.html.HtmlFormat;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.json.JsonFormat;
import dev.sluice.domain.format.ods.OdsFormat;
import dev.sluice.domain.format.parquet.ParquetFormat;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileInput;
import dev.sluice.domain.format.spi.FileOption;
import dev.sluice.domain.format.spi.FileOption.Choice;
import dev.sluice.domain.format.spi.FileOption.Control;
import dev.sluice.domain.format.spi.FileOption.Effect;
import dev.sluice.domain.format.spi.FileOption.Flag;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.xls.XlsFormat;
import dev.sluice.domain.format.xlsx.XlsxFormat;
import dev.sluice.domain.format.xml.XmlFormat;
import dev.sluice.domain.model.spec.Spec;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The list of file formats, and everything that follows from it. */
public final class FileFormats {
    /** Of two formats that claim a file equally strongly, the earlier one reads it. */
    public static final List<FileFormat> ALL = List.of(
            CsvFormat.CSV,
            CsvFormat.TSV,
            JsonFormat.JSON,
            JsonFormat.JSON_LINES,
            new XmlFormat(),
            new XlsxFormat(),
            new HtmlFormat(),
            new XlsFormat(),
            new OdsFormat(),
            new ParquetFormat());

    /** The extensions that name no format. Such a file holds records only if its text shows that. */
    public static final List<String> PLAIN_TEXT = List.of("txt", "dat");

    /** The extensions of files that hold records. */
    public static final List<String> EXTENSIONS = Stream.concat(
                    ALL.stream().flatMap(format -> format.extensions().stream()), PLAIN_TEXT.stream())
            .toList();

    public static final List<String> CODES = ALL.stream().map(FileFormat::code).toList();

    private static final FileOption<String> FORMAT = new FileOption<>(
            FileOptions.FORMAT,
            String.class,
            spec -> spec.choice("format", CODES).orElse(""),
            Effect.ROWS,
            new Flag(
                    "FORMAT",
                    String.join(", ", CODES.subList(0, CODES.size() - 1)) + " or " + CODES.getLast()
                            + ". Like the options below, it is detected if left out."),
            Control.oneOf(
                    "Format",
                    CODES.stream()
                            .map(code -> new Choice(code.toUpperCase(Locale.ROOT), code))
                            .toArray(Choice[]::new)));

    /** Every file option: those that the formats declare, and those that apply to any format. */
    public static final List<FileOption<?>> OPTIONS = Stream.<List<FileOption<?>>>of(
                    List.of(FORMAT),
                    ALL.stream()
                            .flatMap(format -> format.options().stream())
                            .distinct()
                            .toList(),
                    List.of(
                            CommonOptions.DECIMAL_MARK,
                            CommonOptions.DATE_ORDER,
                            CommonOptions.PERCENT,
                            CommonOptions.CENTURY,
                            CommonOptions.EXACT_VALUES,
                            CommonOptions.JSON_COLUMNS),
                    List.of(
                            CommonOptions.IGNORE,
                            CommonOptions.INCLUDE,
                            CommonOptions.MAP,
                            CommonOptions.ACCEPT_COLUMNS,
                            CommonOptions.DUPLICATES))
            .flatMap(List::stream)
            .toList();

    private FileFormats() {}

    /** Parses options that stand alone, such as an upload's. Throws an {@code InvalidSpecException}. */
    public static FileOptions parseOptions(JsonNode options) {
        return Spec.read(options, "The file options", FileFormats::parseOptions);
    }

    public static FileOptions parseOptions(Spec spec) {
        FileOptions options = FileOptions.DETECT;
        if (spec.isPresent()) {
            spec.object(OPTIONS.stream().map(FileOption::name).toList());
        }
        for (FileOption<?> option : OPTIONS) {
            options = withParsed(options, option, spec.get(option.name()));
        }
        for (FileFormat format : ALL) {
            format.checkOptions(options, spec);
        }
        return options;
    }

    /** Whether a file has the same rows, in the same order, under both sets of options. */
    public static boolean findSameRows(FileOptions first, FileOptions second) {
        return OPTIONS.stream()
                .filter(option -> option.effect() == Effect.ROWS)
                .allMatch(option -> Objects.deepEquals(first.get(option), second.get(option)));
    }

    /** Whether the name has a data file's or an archive's extension. A file with another may still be readable. */
    static boolean hasKnownExtension(String name) {
        String extension = FileNames.extension(name);
        return EXTENSIONS.contains(extension) || FileNames.ARCHIVES.contains(extension);
    }

    /**
     * The format to read the file with. Empty for a zip that no format claims, which is an archive. Throws
     * {@link BadFileException} for a kind of file that is known not to be readable.
     */
    static Optional<FileFormat> choose(FileInput file) throws IOException {
        FileFormat best = ALL.getFirst();
        FileFormat.Match bestMatch = FileFormat.Match.NONE;
        for (FileFormat format : ALL) {
            FileFormat.Match match = format.probe(file);
            if (match.compareTo(bestMatch) > 0) {
                best = format;
                bestMatch = match;
            }
        }
        if (bestMatch == FileFormat.Match.SIGNATURE) {
            return Optional.of(best);
        }
        UnsupportedFiles.refuse(file);
        return file.zip() == null ? Optional.of(named(file.plan().options()).orElse(best)) : Optional.empty();
    }

    /** The format that the options name, if they name one. */
    static Optional<FileFormat> named(FileOptions options) {
        return ALL.stream()
                .filter(format -> format.code().equals(options.format()))
                .findFirst();
    }

    private static <T> FileOptions withParsed(FileOptions options, FileOption<T> option, Spec value) {
        return value.isPresent() ? options.with(option, option.parser().apply(value)) : options;
    }
}
