package dev.sluice.domain.datris;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The bundle that does what some pipelines of Datris do. It holds no secret, and is valid once its variables are set.
 *
 * @param leftBehind what could not be carried over. Each leaves its pipeline inactive
 * @param notes what was carried over, and works somewhat differently
 * @param variables the {@code ${NAME}}s in the bundle's connectors
 */
public record DatrisImport(JsonNode bundle, List<Remark> leftBehind, List<Remark> notes, List<Variable> variables) {

    /** A file with one pipeline's configuration, or with a list of them. */
    public record ConfigFile(String name, JsonNode content) {}

    /** {@code path} is a JSON Pointer into the file. The message gives the cause and the way out. */
    public record Remark(String file, String pipeline, String path, String message) {}

    /** {@code example} shows the form of a value. It is empty for a secret, which should not be shown as it is typed. */
    public record Variable(String name, String connector, String meaning, String example) {}

    /** Throws an {@link IllegalArgumentException}, with a message for people, if a file holds something else. */
    public static DatrisImport convert(List<ConfigFile> files, ProjectRef project) {
        var connectors = new ImportedConnectors();
        Set<String> codes = new HashSet<>();
        ArrayNode pipelines = Json.array();
        List<Remark> leftBehind = new ArrayList<>();
        List<Remark> notes = new ArrayList<>();
        for (ConfigFile file : files) {
            List<JsonNode> configs = configsIn(file);
            for (int i = 0; i < configs.size(); i++) {
                JsonNode config = configs.get(i);
                String code = freeCode(config.path("name").asText(), codes);
                String root = file.content().isArray() ? "/" + i : "";
                var converter = new PipelineConverter(code, connectors);
                List<Flaw> flaws = ConfigValues.flaws(config, converter::read);
                pipelines.add(converter.definition(flaws.isEmpty()));
                Function<Flaw, Remark> placed =
                        flaw -> new Remark(file.name(), code, root + flaw.path(), flaw.message());
                flaws.stream().map(placed).forEach(leftBehind::add);
                converter.notes().stream().map(placed).forEach(notes::add);
            }
        }
        ObjectNode bundle =
                Json.object().put("organisation", project.organisation()).put("project", project.project());
        bundle.set("connectors", connectors.definitions());
        bundle.set("pipelines", pipelines);
        return new DatrisImport(bundle, List.copyOf(leftBehind), List.copyOf(notes), connectors.variables());
    }

    /** The codes of the pipelines that left something behind. */
    public List<String> inactive() {
        return leftBehind.stream().map(Remark::pipeline).distinct().toList();
    }

    private static List<JsonNode> configsIn(ConfigFile file) {
        List<JsonNode> configs =
                file.content().isArray() ? file.content().valueStream().toList() : List.of(file.content());
        if (configs.isEmpty() || !configs.stream().allMatch(DatrisImport::isConfig)) {
            throw new IllegalArgumentException(
                    file.name()
                            + " is not a Datris pipeline. Give the JSON of one, with its name and its source, or a list of them.");
        }
        return configs;
    }

    private static boolean isConfig(JsonNode config) {
        return config.path("name").isTextual()
                && !config.path("name").asText().isBlank()
                && config.path("source").isObject();
    }

    private static String freeCode(String name, Set<String> taken) {
        return ConfigValues.freeName(name.replaceAll("[^A-Za-z0-9_-]", "_"), code -> taken.add(Codes.caseFolded(code)));
    }
}
