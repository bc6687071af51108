package dev.sluice.domain.datris;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.datris.DatrisImport.Variable;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The connectors of an import. Pipelines that reach the same system share one. */
final class ImportedConnectors {

    private final Map<List<Object>, String> names = new HashMap<>();
    private final ObjectNode definitions = Json.object();
    private final List<Variable> variables = new ArrayList<>();

    /** A connector's settings while they are written. */
    final class Settings {

        final ObjectNode json;
        private final String connector;

        private Settings(String connector, ConnectorType type) {
            this.connector = connector;
            json = definitions.putObject(connector).put("type", type.code());
        }

        /** A new variable's placeholder. It is named as an export would name it. */
        String variable(String setting, String meaning, String example) {
            String name = (connector + "_" + setting).toUpperCase(Locale.ROOT).replace('-', '_');
            variables.add(new Variable(name, connector, meaning, example));
            return "${" + name + "}";
        }

        void ask(String setting, String meaning, String example) {
            json.put(setting, variable(setting, meaning, example));
        }

        /** {@code system} completes "The address of". */
        void askForDatabase(String system, String exampleUrl) {
            ask("url", "The address of " + system, exampleUrl);
            ask("user", "The user for " + system, "sluice");
            ask("password", "The password for " + system, "");
        }
    }

    /**
     * The name of the connector to a system. It is written when it is first asked for.
     *
     * @param identity what else tells the system from others of its type and label
     */
    String named(ConnectorType type, String label, List<?> identity, Consumer<Settings> writer) {
        return names.computeIfAbsent(List.of(type, label, identity), _ -> {
            String wanted = ConfigValues.lowerCase(type.code() + "-" + label).replaceAll("[^a-z0-9]+", "-");
            String name = ConfigValues.freeName(wanted, free -> !definitions.has(free));
            writer.accept(new Settings(name, type));
            return name;
        });
    }

    JsonNode definitions() {
        return definitions;
    }

    List<Variable> variables() {
        return List.copyOf(variables);
    }
}
