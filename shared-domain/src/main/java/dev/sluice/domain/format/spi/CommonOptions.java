package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.spi.FileOption.Choice;
import dev.sluice.domain.format.spi.FileOption.Control;
import dev.sluice.domain.format.spi.FileOption.Effect;
import dev.sluice.domain.format.spi.FileOption.Flag;
import dev.sluice.domain.format.text.RecordPath;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.DateOrder;
import dev.sluice.domain.model.schema.Percent;
import dev.sluice.domain.model.schema.YearRange;
import dev.sluice.domain.model.spec.Spec;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;

/** The file options that more than one format obeys. */
public final class CommonOptions {
    public static final FileOption<String> ENCODING = new FileOption<>(
            "encoding",
            String.class,
            CommonOptions::parseEncoding,
            Effect.VALUES,
            new Flag("NAME", "Such as UTF-8, windows-1252 or Shift_JIS."),
            Control.suggesting(
                    "Encoding",
                    Stream.of("UTF-8", "UTF-16LE", "windows-1252", "Shift_JIS")
                            .map(name -> new Choice(name, name))
                            .toArray(Choice[]::new)));

    public static final FileOption<Integer> HEADER_ROW = new FileOption<>(
            "headerRow",
            Integer.class,
            spec -> spec.wholeNumber(0, ReadLimits.SAMPLE_ROWS),
            Effect.ROWS,
            new Flag("N", "The line that names the columns, from 1; 0 if none does."),
            Control.suggesting("Header row", new Choice("None", 0), new Choice("1", 1), new Choice("2", 2)));

    public static final FileOption<String> RECORD_PATH = new FileOption<>(
            "recordPath",
            String.class,
            CommonOptions::parseRecordPath,
            Effect.ROWS,
            new Flag("PATH", "Where the records lie: $.data.rows in JSON, /export/row in XML."),
            Control.text("Record path", "$.data.rows"));

    public static final FileOption<String> DECIMAL_MARK = new FileOption<>(
            "decimalMark",
            String.class,
            CommonOptions::parseDecimalMark,
            Effect.VALUES,
            new Flag("CHAR", "A point or a comma, for the schema's number fields."),
            Control.oneOf("Decimal mark", new Choice("Point: 1.5", "."), new Choice("Comma: 1,5", ",")));

    public static final FileOption<String> DATE_ORDER = new FileOption<>(
            "dateOrder",
            String.class,
            spec -> spec.choice("date order", DateOrder.class)
                    .map(DateOrder::code)
                    .orElse(""),
            Effect.VALUES,
            new Flag("ORDER", "dmy, mdy or ymd, for the schema's date fields."),
            Control.oneOf(
                    "Date order",
                    new Choice("Day first", DateOrder.DMY.code()),
                    new Choice("Month first", DateOrder.MDY.code()),
                    new Choice("Year first", DateOrder.YMD.code())));

    public static final FileOption<String> PERCENT = new FileOption<>(
            "percent",
            String.class,
            spec -> spec.choice("reading of percentages", Percent.class)
                    .map(Percent::code)
                    .orElse(""),
            Effect.VALUES,
            new Flag("AS", "fraction reads 17.5% as 0.175, and number as 17.5, in a column of percentages."),
            Control.oneOf(
                    "Percentages",
                    new Choice("17.5% is 0.175", Percent.FRACTION.code()),
                    new Choice("17.5% is 17.5", Percent.NUMBER.code())));

    /** From a date field's name to where its two-digit years lie: in the past, or in the 100 years from a given one. */
    public static final FileOption<ObjectNode> CENTURY = new FileOption<>(
            "century",
            ObjectNode.class,
            CommonOptions::parseCentury,
            Effect.VALUES,
            new Flag(
                    "FIELD=YEAR",
                    "The first year that the field's two-digit years can mean, or past. May be repeated."),
            null);

    public static final FileOption<String[]> IGNORE = new FileOption<>(
            FileOptions.IGNORE,
            String[].class,
            spec -> spec.items().stream().map(Spec::text).toArray(String[]::new),
            Effect.ROWS,
            new Flag("PART", "A sheet, list, element or file of an archive to leave unread. May be repeated."),
            null);

    public static final FileOption<String[]> INCLUDE = new FileOption<>(
            FileOptions.INCLUDE,
            String[].class,
            spec -> spec.items().stream().map(Spec::text).toArray(String[]::new),
            Effect.ROWS,
            new Flag("FILE", "A file of an archive to read, whatever its ending. May be repeated."),
            null);

    /** From a column's name in the file to the name that the pipeline knows it by. */
    public static final FileOption<ObjectNode> MAP = new FileOption<>(
            "map",
            ObjectNode.class,
            CommonOptions::parseMap,
            Effect.VALUES,
            new Flag("COLUMN=FIELD", "Read a column of the file as this field. May be repeated."),
            null);

    public static final FileOption<Boolean> ACCEPT_COLUMNS = new FileOption<>(
            "acceptColumns",
            Boolean.class,
            spec -> spec.flag(false),
            Effect.VALUES,
            new Flag("", "Load the file although its columns are not the expected ones."),
            null);

    public static final FileOption<String> DUPLICATES = new FileOption<>(
            "duplicates",
            String.class,
            spec -> spec.choice("way to treat duplicates", Duplicates.class)
                    .map(Duplicates::code)
                    .orElse(""),
            Effect.VALUES,
            new Flag("WHAT", "hold (the default), skip or load a file whose content the pipeline has already loaded."),
            Control.oneOf(
                    "Already loaded",
                    new Choice("Hold the run", Duplicates.HOLD.code()),
                    new Choice("Skip the file", Duplicates.SKIP.code()),
                    new Choice("Load it again", Duplicates.LOAD.code())));

    public static final FileOption<Boolean> EXACT_VALUES = new FileOption<>(
            "exactValues",
            Boolean.class,
            spec -> spec.flag(false),
            Effect.VALUES,
            new Flag("", "Take empty text as text and NaN as a number, as a database means them."),
            null);

    public static final FileOption<String[]> JSON_COLUMNS = new FileOption<>(
            "jsonColumns",
            String[].class,
            spec -> spec.items().stream().map(Spec::text).toArray(String[]::new),
            Effect.VALUES,
            new Flag("COLUMN", "A column of JSON values, whose text is never read as JSON again. May be repeated."),
            null);

    private CommonOptions() {}

    /** The phrases for a text file's encoding, and for its record path if it has one. */
    public static List<String> describeText(FileOptions dialect) {
        String encoding = dialect.getOrDefault(ENCODING, "UTF-8 or windows-1252");
        String path = dialect.getOrDefault(RECORD_PATH, "$");
        return path.equals("$") ? List.of(encoding) : List.of(encoding, "records at " + path);
    }

    private static ObjectNode parseMap(Spec spec) {
        ObjectNode map = Json.object();
        spec.entries().forEach((column, field) -> map.put(column, field.text()));
        return map;
    }

    private static ObjectNode parseCentury(Spec spec) {
        ObjectNode centuries = Json.object();
        spec.entries().forEach((field, century) -> {
            String answer = century.node().asText();
            if (!YearRange.isAnswer(answer)) {
                century.refuse("A century is past, or its first year, such as 2000.");
            }
            centuries.put(field, answer);
        });
        return centuries;
    }

    private static String parseEncoding(Spec spec) {
        try {
            return Charset.forName(spec.text()).name();
        } catch (IllegalArgumentException e) {
            spec.refuse("There is no encoding \"" + spec.text()
                    + "\". Use a name such as UTF-8, UTF-16LE, windows-1252 or Shift_JIS.");
            return "";
        }
    }

    private static String parseRecordPath(Spec spec) {
        try {
            RecordPath.parse(spec.text());
        } catch (IllegalArgumentException e) {
            spec.refuse("recordPath must be names in a row, such as $.data.rows for JSON or /export/row for XML.");
        }
        return spec.text();
    }

    private static String parseDecimalMark(Spec spec) {
        if (!spec.text().matches("[.,]")) {
            spec.refuse("decimalMark must be \".\" or \",\".");
        }
        return spec.text();
    }
}
