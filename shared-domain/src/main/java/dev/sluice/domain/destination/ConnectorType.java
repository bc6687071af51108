package dev.sluice.domain.destination;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.spec.Spec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The kinds of system that Sluice delivers to. */
public enum ConnectorType {
    LOCAL_MONGODB("local-mongodb"),
    MONGODB("mongodb"),
    HTTP("http");

    /** The connectors that every project has, by name. */
    public static final Map<String, Connector> BUILT_IN = Map.of(LOCAL_MONGODB.code, new Connector.LocalMongo());

    private final String code;

    ConnectorType(String code) {
        this.code = code;
    }

    /** Reads the {@code type} of a connector that a bundle defines. */
    public static Optional<ConnectorType> parse(Spec spec) {
        Map<String, ConnectorType> types = new LinkedHashMap<>();
        Stream.of(values())
                .filter(type -> !BUILT_IN.containsKey(type.code))
                .forEach(type -> types.put(type.code, type));
        return spec.choice("connector type", types.keySet()).map(types::get);
    }

    /** A project's own connectors, and after them the built-in ones. */
    public static Map<String, ConnectorType> withBuiltIn(Map<String, ConnectorType> own) {
        Map<String, ConnectorType> all = new LinkedHashMap<>(new TreeMap<>(own));
        Stream.of(values()).filter(type -> BUILT_IN.containsKey(type.code)).forEach(type -> all.put(type.code, type));
        return all;
    }

    @JsonValue
    public String code() {
        return code;
    }

    public Connector readConnector(Spec spec) {
        return switch (this) {
            case LOCAL_MONGODB -> new Connector.LocalMongo();
            case MONGODB -> MongoSpecs.connector(spec);
            case HTTP -> HttpSpecs.connector(spec);
        };
    }

    /** The JSON pointers of the values in a connector's definition that may hold a secret. */
    public List<String> secrets(JsonNode definition) {
        return switch (this) {
            case LOCAL_MONGODB -> List.of();
            case MONGODB -> List.of("/uri");
            case HTTP -> HttpSpecs.secrets(definition);
        };
    }

    Target readTarget(Spec spec) {
        return switch (this) {
            case LOCAL_MONGODB, MONGODB -> MongoSpecs.target(spec);
            case HTTP -> HttpSpecs.target(spec);
        };
    }
}
