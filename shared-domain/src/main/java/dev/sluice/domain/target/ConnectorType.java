package dev.sluice.domain.target;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Spec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The kinds of system that Sluice delivers to. Forms in the console follow from the settings that each describes. */
public enum ConnectorType {
    LOCAL_MONGODB("local-mongodb", "Built-in MongoDB"),
    LOCAL_OBJECTS("local-objects", "Built-in object store"),
    MONGODB("mongodb", "MongoDB"),
    POSTGRES("postgres", "PostgreSQL"),
    S3("s3", "S3 bucket"),
    HTTP("http", "HTTP endpoint"),
    SLACK("slack", "Slack");

    /** The connectors that every project has, by name. */
    public static final Map<String, Connector> BUILT_IN =
            Map.of(LOCAL_MONGODB.code, new Connector.LocalMongo(), LOCAL_OBJECTS.code, new Connector.LocalObjects());

    private final String code;
    private final String label;

    ConnectorType(String code, String label) {
        this.code = code;
        this.label = label;
    }

    /** Reads the {@code type} of a connector that a bundle defines. */
    public static Optional<ConnectorType> parse(Spec spec) {
        Map<String, ConnectorType> types = new LinkedHashMap<>();
        Stream.of(values()).filter(type -> !type.isBuiltIn()).forEach(type -> types.put(type.code, type));
        return spec.choice("connector type", types.keySet()).map(types::get);
    }

    /** A project's own connectors, and after them the built-in ones. */
    public static Map<String, ConnectorType> withBuiltIn(Map<String, ConnectorType> own) {
        Map<String, ConnectorType> all = new LinkedHashMap<>(new TreeMap<>(own));
        Stream.of(values()).filter(ConnectorType::isBuiltIn).forEach(type -> all.put(type.code, type));
        return all;
    }

    @JsonValue
    public String code() {
        return code;
    }

    public String label() {
        return label;
    }

    public boolean isBuiltIn() {
        return BUILT_IN.containsKey(code);
    }

    /** Beside {@code type}. */
    public List<Setting> connectorSettings() {
        return isBuiltIn() ? List.of() : kind().connectorSettings();
    }

    /** Beside {@code connector}. */
    public List<Setting> targetSettings() {
        return Stream.concat(kind().targetSettings().stream(), Stream.of(TargetKind.INCLUDE_METADATA))
                .toList();
    }

    public Connector readConnector(Spec spec) {
        return kind().connector(allow(spec, "type", connectorSettings()));
    }

    /** The JSON pointers of the values in a connector's definition that may hold a secret. */
    public List<String> secrets(JsonNode definition) {
        return connectorSettings().stream()
                .flatMap(setting -> setting.secrets(definition))
                .toList();
    }

    Target readTarget(Spec spec) {
        allow(spec, "connector", targetSettings());
        return kind().target(
                        spec.get("connector").text(),
                        spec.get(TargetKind.INCLUDE_METADATA.name()).flag(false),
                        spec);
    }

    private TargetKind kind() {
        return switch (this) {
            case LOCAL_MONGODB, MONGODB -> new MongoKind();
            case LOCAL_OBJECTS, S3 -> new BucketKind();
            case POSTGRES -> new PostgresKind();
            case HTTP -> new HttpKind();
            case SLACK -> new SlackKind();
        };
    }

    private static Spec allow(Spec spec, String first, List<Setting> settings) {
        return spec.object(Stream.concat(Stream.of(first), settings.stream().map(Setting::name))
                .toList());
    }
}
