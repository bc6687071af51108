package dev.sluice.domain.datris;

import static dev.sluice.domain.datris.ConfigValues.accepts;
import static dev.sluice.domain.datris.ConfigValues.count;
import static dev.sluice.domain.datris.ConfigValues.isSet;
import static dev.sluice.domain.datris.ConfigValues.known;
import static dev.sluice.domain.datris.ConfigValues.leave;
import static dev.sluice.domain.datris.ConfigValues.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;

/** Turns {@code fileAttributes} into the file options that find the same rows, with nothing left to detection. */
final class FileOptionsConverter {

    private FileOptionsConverter() {}

    static ObjectNode convert(Spec files) {
        known(
                files,
                "csvAttributes",
                "jsonAttributes",
                "xmlAttributes",
                "xlsAttributes",
                "unstructuredAttributes",
                "readOptions");
        leave(
                files.get("unstructuredAttributes"),
                "Sluice reads records, and no documents or pictures. Keep this pipeline in Datris.");
        files.get("readOptions")
                .entries()
                .values()
                .forEach(option -> option.refuse(
                        "Sluice does not take these options. Set the like among the pipeline's file options."));
        ObjectNode options = Json.object();
        for (String kind : List.of("csvAttributes", "jsonAttributes", "xmlAttributes", "xlsAttributes")) {
            files.get(kind).optional().ifPresent(given -> read(kind, given, options));
        }
        return options;
    }

    private static void read(String kind, Spec given, ObjectNode options) {
        if (!options.isEmpty()) {
            given.refuse(
                    "The attributes of another kind of file were taken. Remove those that do not apply, and import again.");
            return;
        }
        switch (kind) {
            case "csvAttributes" -> delimited(given, options);
            case "xlsAttributes" -> workbook(given, options);
            default -> documents(given, kind.equals("jsonAttributes"), options);
        }
    }

    private static void delimited(Spec csv, ObjectNode options) {
        known(csv, "delimiter", "header", "encoding");
        option(csv.get("delimiter"), "delimiter", ",", options);
        option(csv.get("encoding"), "encoding", "UTF-8", options);
        options.put("quote", "\"").put("escape", "double").put("trim", false);
        rows(csv.get("header").flag(true), options);
    }

    private static void workbook(Spec workbook, ObjectNode options) {
        known(workbook, "worksheet", "tempCsvFileDelimiter");
        options.put("sheet", Long.toString(count(workbook.get("worksheet")) + 1L));
        rows(true, options);
    }

    /** Sluice tells a list from one record on each line by itself, so {@code everyRowContainsObject} needs no option. */
    private static void documents(Spec attributes, boolean json, ObjectNode options) {
        known(attributes, "everyRowContainsObject", "encoding");
        if (isSet(attributes.get("encoding"))) {
            option(attributes.get("encoding"), "encoding", "UTF-8", options);
        }
        if (json) {
            options.put("recordPath", "$");
        }
    }

    private static void rows(boolean header, ObjectNode options) {
        options.put("headerRow", header ? 1 : 0)
                .put("headerRows", header ? 1 : 0)
                .put("keepAllRows", true);
    }

    private static void option(Spec given, String name, String usual, ObjectNode options) {
        ObjectNode option = Json.object().put(name, text(given).orElse(usual));
        if (accepts(given, option, FileFormats::parseOptions)) {
            options.setAll(option);
        }
    }
}
