package dev.sluice.domain.target;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Spec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The registry of the kinds of connector. Validation and the console's forms follow from what each kind declares. */
public enum ConnectorType {
    LOCAL_MONGODB("local-mongodb", "Built-in MongoDB", new BuiltInKind(new MongoKind())),
    LOCAL_OBJECTS("local-objects", "Built-in object store", new BuiltInKind(new BucketKind())),
    MONGODB("mongodb", "MongoDB", new MongoKind()),
    POSTGRES("postgres", "PostgreSQL", new PostgresKind()),
    S3("s3", "S3 bucket", new BucketKind()),
    HTTP("http", "HTTP endpoint", new HttpKind()),
    SLACK("slack", "Slack", new SlackKind()),
    LOCAL_FOLDER("local-folder", "Folder on the runtime's machine", new FolderKind()),
    SFTP("sftp", "SFTP server", new SftpKind()),
    MYSQL("mysql", "MySQL or MariaDB", new MysqlKind()),
    SMTP("smtp", "Mail server (SMTP)", new SmtpKind());

    /** The connectors that every project has, by name. */
    public static final Map<String, Connector> BUILT_IN = Stream.of(values())
            .filter(type -> type.kind.connectorSettings().isEmpty())
            .collect(Collectors.toUnmodifiableMap(
                    ConnectorType::code, type -> new Connector(type, new Connector.BuiltIn())));

    private final String code;
    private final String label;
    private final ConnectorKind kind;

    ConnectorType(String code, String label, ConnectorKind kind) {
        this.code = code;
        this.label = label;
        this.kind = kind;
    }

    /** Reads the {@code type} of a connector that a bundle defines. */
    public static Optional<ConnectorType> parse(Spec spec) {
        Map<String, ConnectorType> types = new LinkedHashMap<>();
        Stream.of(values()).filter(type -> !type.isBuiltIn()).forEach(type -> types.put(type.code, type));
        return spec.choice("connector type", types.keySet()).map(types::get);
    }

    /** A project's own connectors in the order of their names, followed by the built-in ones. */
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

    /** Whether pipelines can deliver to it. */
    public boolean isTarget() {
        return kind instanceof TargetKind;
    }

    public boolean can(Capability capability) {
        return kind.capabilities().contains(capability);
    }

    /** The settings of a connector, other than {@code type}. */
    public List<Setting> connectorSettings() {
        return kind.connectorSettings();
    }

    /** The settings of a target, other than {@code connector}. */
    public List<Setting> targetSettings() {
        return kind instanceof TargetKind target
                ? Stream.concat(target.targetSettings().stream(), Stream.of(TargetKind.INCLUDE_METADATA))
                        .toList()
                : List.of();
    }

    /** Whether a target of this type posts to a channel, which alerts must then name too. */
    public boolean hasChannels() {
        return targetSettings().stream().anyMatch(setting -> setting.name().equals("channel"));
    }

    public Connector readConnector(Spec spec) {
        return new Connector(this, kind.connector(allow(spec, "type", connectorSettings())));
    }

    /** The target that sends alerts through the named connector. The type must have {@link Capability#ALERTS}. */
    public Target alertTarget(String connector, Spec address) {
        return new Target(connector, this, false, kind.alertTarget(address));
    }

    /** Whether two definitions of a connector of this type lead to the same server, and to the same database or bucket. */
    public boolean sameLocation(JsonNode one, JsonNode other) {
        return Stream.concat(
                        Stream.of("type"),
                        connectorSettings().stream().filter(Setting::isLocation).map(Setting::name))
                .allMatch(name -> one.path(name).equals(other.path(name)));
    }

    /** The JSON pointers of the values in a connector's definition that may hold a secret. */
    public List<String> secrets(JsonNode definition) {
        return connectorSettings().stream()
                .flatMap(setting -> setting.secrets(definition))
                .toList();
    }

    Target readTarget(Spec spec) {
        allow(spec, "connector", targetSettings());
        return new Target(
                spec.get("connector").text(),
                this,
                spec.get(TargetKind.INCLUDE_METADATA.name()).flag(false),
                ((TargetKind) kind).target(spec));
    }

    private static Spec allow(Spec spec, String first, List<Setting> settings) {
        return spec.object(Stream.concat(Stream.of(first), settings.stream().map(Setting::name))
                .toList());
    }
}
