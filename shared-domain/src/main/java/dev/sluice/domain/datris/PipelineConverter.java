package dev.sluice.domain.datris;

import static dev.sluice.domain.datris.ConfigValues.isSet;
import static dev.sluice.domain.datris.ConfigValues.known;
import static dev.sluice.domain.datris.ConfigValues.leave;
import static dev.sluice.domain.datris.ConfigValues.step;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.datris.DestinationConverter.Destination;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Map;

/** Converts one pipeline. What it refuses in the configuration is what is left behind. */
final class PipelineConverter {

    private static final String NO_MODEL = "Sluice calls no language model. ";
    private static final String NO_CODE = "Sluice runs no script and calls no service for a row. ";
    private static final String AS_RULES = "Say it with rules in the schema, or with a fail step.";
    private static final String AS_STEPS = "Do it with steps, which the console can learn from corrected records.";

    private final String code;
    private final ImportedConnectors connectors;
    private final Notes notes = new Notes();
    private final ObjectNode body = Json.object();
    private final ArrayNode prepare = Json.array();

    PipelineConverter(String code, ImportedConnectors connectors) {
        this.code = code;
        this.connectors = connectors;
    }

    void read(Spec config) {
        known(
                config,
                "name",
                "source",
                "preprocessor",
                "dataQuality",
                "transformation",
                "destination",
                "provenance",
                "protection",
                "catalog",
                "tags",
                "authoritative",
                "version",
                "createdByKeyLabel");
        identify(config);
        Spec source = known(
                config.get("source"), "schemaProperties", "fileAttributes", "databaseAttributes", "streamAttributes");
        Spec destination = config.get("destination");
        var columns = new Columns(source.get("schemaProperties"), destination.get("schemaProperties"));
        boolean delimited = readSource(source, columns);
        leave(
                config.get("preprocessor"),
                "Sluice calls no preprocessor. Run it before the file is sent, or do its work with steps.");
        leave(
                config.get("protection"),
                "Sluice has no presets for protection, and keeps raw files. Add a mask, hash or remove_key step for each such field, and set a retention.");
        leave(
                known(config.get("provenance"), "stamp", "fields").get("stamp"),
                "Sluice writes no _datris_ columns. Give the target includeMetadata, or add columns from $meta with add_key.");
        check(config.get("dataQuality"), source, columns);
        transform(config.get("transformation"), delimited);

        List<Destination> destinations =
                new DestinationConverter(code, columns, connectors, notes).convert(destination);
        refuseLoadingAgain(source.get("databaseAttributes"), destinations);
        ArrayNode fields =
                columns.schema(destination.node().at("/database/usePostgres").asBoolean(), notes);
        if (!prepare.isEmpty()) {
            body.set("prepare", prepare);
        }
        if (!fields.isEmpty()) {
            body.putObject("schema").set("fields", fields);
        }
        draw(destinations);
    }

    /** Call it after {@link #read}. */
    ObjectNode definition(boolean active) {
        return Json.object().put("pipelineCode", code).put("active", active).setAll(body);
    }

    List<Flaw> notes() {
        return notes.all();
    }

    private void identify(Spec config) {
        if (!config.get("name").text().equals(code)) {
            config.get("name")
                    .refuse("The pipeline is now " + code + ", as a code is unique and has " + Codes.PIPELINE_RULE
                            + ". Have its publishers name their files so.");
        }
        for (String label : List.of("catalog", "tags")) {
            if (isSet(config.get(label))) {
                notes.add(config.get(label), "Sluice groups pipelines by project, and keeps no labels.");
            }
        }
    }

    /** Returns whether Datris reads the source as rows of text. */
    private boolean readSource(Spec source, Columns columns) {
        leave(source.get("streamAttributes"), "Sluice does not read Kafka. Send the records as events or files.");
        Spec table = source.get("databaseAttributes");
        if (table.isPresent()) {
            // The fileAttributes of such a pipeline describe a file that Datris writes for itself.
            new TableSourceConverter(columns.names(), connectors, notes)
                    .convert(table)
                    .ifPresent(pulled -> addTableSource(pulled, columns.names()));
            return true;
        }
        Spec files = source.get("fileAttributes");
        ObjectNode options = FileOptionsConverter.convert(files);
        if (!options.isEmpty()) {
            body.set("file", options);
        }
        return files.get("csvAttributes").isPresent()
                || files.get("xlsAttributes").isPresent();
    }

    /** Datris delivers only the schema's columns of a pull, so a cursor that is not among them goes. */
    private void addTableSource(ObjectNode source, List<String> fields) {
        body.putObject("sources").set("table", source);
        if (source.has("cursor") && !fields.contains(source.path("cursor").asText())) {
            prepare.add(step("keep_keys", Map.of("keys", fields)));
        }
    }

    /** A database source starts with every row, which would double those that Datris has delivered. */
    private void refuseLoadingAgain(Spec table, List<Destination> destinations) {
        List<String> doubled = destinations.stream()
                .filter(Destination::mayDoubleRowsOfDatris)
                .map(Destination::id)
                .toList();
        if (body.has("sources") && !doubled.isEmpty()) {
            table.refuse("The first pull takes every row, as the place that Datris reached is not in this file."
                    + " These targets have no keyFields, and would get the rows that Datris delivered a second time: "
                    + String.join(", ", doubled)
                    + ". Empty each or point it at a new place, or give a database target keyFields.");
        }
    }

    private void check(Spec quality, Spec source, Columns columns) {
        known(quality, "validateFileHeader", "validationSchema", "aiRule", "rowRules", "columnRules");
        leave(quality.get("aiRule"), NO_MODEL + AS_RULES);
        leave(quality.get("rowRules"), NO_CODE + AS_RULES);
        leave(quality.get("columnRules"), "These rules are not converted. Give each field a pattern in the schema.");
        leave(
                quality.get("validationSchema"),
                "Sluice reads no JSON Schema or XSD. Name the fields and their rules in the schema.");
        boolean hasHeader =
                source.get("fileAttributes").get("csvAttributes").get("header").flag(true)
                        && source.get("fileAttributes").get("csvAttributes").isPresent();
        if (quality.get("validateFileHeader").flag(false)
                && hasHeader
                && !columns.names().isEmpty()) {
            ArrayNode absent = Json.array();
            columns.names()
                    .forEach(name -> absent.addObject()
                            .putObject("check")
                            .put("key", name)
                            .put("operator", "not_exists"));
            prepare.add(step(
                    "fail",
                    Map.of("message", "The file's header lacks a field of the schema", "when", Map.of("or", absent))));
        }
    }

    private void transform(Spec transformation, boolean delimited) {
        known(transformation, "trimColumnWhitespace", "deduplicate", "rowFunctions", "aiTransformation");
        leave(transformation.get("aiTransformation"), NO_MODEL + AS_STEPS);
        leave(transformation.get("rowFunctions"), NO_CODE + AS_STEPS);
        Spec trim = transformation.get("trimColumnWhitespace");
        if (trim.flag(false) && delimited) {
            prepare.add(step("trim", Map.of()));
        } else if (trim.flag(false)) {
            notes.add(trim, "Datris trims only rows of a table, so nothing is trimmed here. To trim, add a trim step.");
        }
        Spec deduplicate = transformation.get("deduplicate");
        if (deduplicate.flag(false)) {
            prepare.add(step("keep_first", Map.of("repeats", "drop")));
            notes.add(
                    deduplicate,
                    "Rows are compared by value, so 1.0 repeats 1.00 and outer spaces do not count. Each file of an archive or a bulk upload is compared alone.");
        }
    }

    /** Each destination gets a path of its own steps, and each record takes all paths. */
    private void draw(List<Destination> destinations) {
        ObjectNode nodes = Json.object();
        ObjectNode targets = Json.object();
        ObjectNode branches = Json.object();
        String start = "";
        for (Destination destination : destinations) {
            targets.set(destination.id(), destination.target());
            start = destination.id();
            nodes.putObject(start).put("type", "end").put("target_id", destination.id());
            for (ObjectNode step : destination.steps().reversed()) {
                String id = destination.id() + "-" + step.path(Steps.FUNCTION).asText();
                ObjectNode node =
                        nodes.putObject(id).put("type", "transformation").setAll(step);
                node.putArray("next").add(start);
                start = id;
            }
            branches.putObject(destination.id()).putArray("next").add(start);
        }
        if (destinations.size() > 1) {
            start = "all";
            nodes.putObject(start).put("type", "condition-branching").set("filters", branches);
        }
        body.put("startNodeId", start).set("nodes", nodes);
        body.set("targets", targets);
    }
}
