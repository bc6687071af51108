package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One project's connectors, reference tables and pipelines, as a file that can be applied, exported and kept in version control.
 *
 * @param basedOn by a pipeline's code, the version that it was exported from. That is no part of its definition
 */
public record Bundle(
        Tenant organisation,
        Tenant project,
        Map<String, ConnectorEntry> connectors,
        Map<String, TableEntry> tables,
        List<Pipeline> pipelines,
        Map<String, Integer> basedOn) {
    public static final String BASED_ON = "basedOn";
    public static final String TABLES = "tables";

    /** {@code basedOn} is the version that the table was exported from. */
    public record TableEntry(ReferenceTable table, @Nullable Integer basedOn) {}

    /**
     * An organisation or a project.
     *
     * @param described false if the bundle gave only the code, which leaves the name and processor as they are
     */
    public record Tenant(
            String code,
            boolean described,
            @Nullable String name,
            @Nullable String processorId) {}

    /** A connector with the JSON that it was read from. Both hold secrets. */
    public record ConnectorEntry(ConnectorType type, Connector connector, JsonNode definition) {
        @Override
        public String toString() {
            return connector.toString();
        }
    }

    /**
     * Throws an {@code InvalidSpecException}.
     *
     * @param existing the types of the connectors that the project has already, which pipelines may use too
     */
    public static Bundle parse(JsonNode document, Map<String, ConnectorType> existing) {
        return Spec.read(document, "A bundle", spec -> read(spec, existing, true));
    }

    /** For a dry run, which reaches no target: connectors' settings may be absent or still hold {@code ${NAME}}. */
    public static List<Pipeline> parsePipelines(JsonNode document) {
        Bundle bundle = Spec.read(document, "A bundle", spec -> read(spec, Map.of(), false));
        Map<String, ReferenceTable> tables = new HashMap<>();
        bundle.tables().forEach((name, entry) -> tables.put(name, entry.table()));
        return bundle.pipelines().stream()
                .map(pipeline -> pipeline.withTables(tables))
                .toList();
    }

    /** A bundle as the text of a file, with each row of a table on one line. */
    public static String pretty(JsonNode document) {
        JsonNode copy = document.deepCopy();
        for (JsonNode table : copy.path(TABLES)) {
            ArrayNode rows = table.withArrayProperty("rows");
            for (int i = 0; i < rows.size(); i++) {
                rows.set(i, rows.rawValueNode(new RawValue(Json.text(rows.get(i)))));
            }
        }
        return Json.pretty(copy);
    }

    /** The project that a bundle names, if it names one properly. */
    public static Optional<ProjectRef> projectOf(JsonNode document) {
        String organisation = code(document.path("organisation"));
        String project = code(document.path("project"));
        return Codes.isTenantCode(organisation) && Codes.isTenantCode(project)
                ? Optional.of(new ProjectRef(organisation, project))
                : Optional.empty();
    }

    public ProjectRef ref() {
        return new ProjectRef(organisation.code(), project.code());
    }

    private static String code(JsonNode tenant) {
        return (tenant.isObject() ? tenant.path("code") : tenant).asText();
    }

    private static Bundle read(Spec spec, Map<String, ConnectorType> existing, boolean withSettings) {
        spec.object("organisation", "project", "connectors", TABLES, "pipelines");
        Tenant organisation = tenant(spec.get("organisation"));
        Tenant project = tenant(spec.get("project"));
        Map<String, ConnectorType> types = new HashMap<>(existing);
        Map<String, ConnectorEntry> connectors = new LinkedHashMap<>();
        spec.get("connectors").entries().forEach((name, connector) -> {
            if (!Codes.isPipelineCode(name) || name.startsWith("local-")) {
                connector.refuse("A connector's name must be " + Codes.PIPELINE_RULE
                        + ". Names that start with local- are built in.");
            }
            ConnectorType.parse(connector.get("type")).ifPresent(type -> {
                types.put(name, type);
                if (withSettings) {
                    connectors.put(name, new ConnectorEntry(type, type.readConnector(connector), connector.node()));
                }
            });
        });
        List<Pipeline> pipelines = new ArrayList<>();
        Set<String> codes = new HashSet<>();
        Map<String, Integer> basedOn = new HashMap<>();
        for (Spec item : spec.get("pipelines").items()) {
            Pipeline pipeline = PipelineParser.read(item, types, item.node());
            if (!codes.add(Codes.caseFolded(pipeline.code()))) {
                item.get("pipelineCode")
                        .refuse("Two pipelines have the code " + pipeline.code() + ", ignoring case. Rename one.");
            }
            item.get(BASED_ON)
                    .optional()
                    .ifPresent(version -> basedOn.put(pipeline.code(), version.wholeNumber(1, Integer.MAX_VALUE)));
            pipelines.add(pipeline);
        }
        return new Bundle(
                organisation,
                project,
                Collections.unmodifiableMap(connectors),
                tables(spec.get(TABLES)),
                List.copyOf(pipelines),
                Map.copyOf(basedOn));
    }

    private static Map<String, TableEntry> tables(Spec spec) {
        Map<String, TableEntry> tables = new LinkedHashMap<>();
        spec.entries().forEach((name, table) -> {
            if (!Codes.isPipelineCode(name)) {
                table.refuse("A table's name must be " + Codes.PIPELINE_RULE + ".");
            }
            table.object(Stream.concat(ReferenceTable.MEMBERS.stream(), Stream.of(BASED_ON))
                    .toList());
            tables.put(
                    name,
                    new TableEntry(
                            ReferenceTable.read(table),
                            table.get(BASED_ON)
                                    .optional()
                                    .map(version -> version.wholeNumber(1, Integer.MAX_VALUE))
                                    .orElse(null)));
        });
        return Collections.unmodifiableMap(tables);
    }

    private static Tenant tenant(Spec spec) {
        boolean described = spec.node().isObject();
        Spec code = described ? spec.object("code", "name", "processorId").get("code") : spec;
        if (!Codes.isTenantCode(code.text())) {
            code.refuse("The code \"" + code.text() + "\" must be " + Codes.TENANT_RULE + ".");
        }
        return new Tenant(
                code.text(),
                described,
                spec.get("name").optionalText().orElse(null),
                PipelineParser.processorId(spec.get("processorId")));
    }
}
