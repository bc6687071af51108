package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.Salts;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Target;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline that has been checked and can run.
 *
 * @param definition the JSON that it was read from, which is what gets stored, exported and edited; never change it
 * @param tables by name, the reference tables that its steps can read. A pipeline that was only parsed has none
 */
public record Pipeline(
        String code,
        String name,
        boolean active,
        boolean paused,
        @Nullable String processorId,
        FileOptions file,
        List<Step> prepare,
        Schema schema,
        SensitiveFields sensitive,
        String startNodeId,
        Map<String, Node> nodes,
        Map<String, PipelineSource> sources,
        Map<String, Target> targets,
        AlertSettings alerts,
        JsonNode definition,
        Map<String, ReferenceTable> tables) {
    /** Metadata for the rows that are sampled to detect formats. Their run id is empty and not null, as they are from a file. */
    private static final Metadata NO_ORIGIN =
            new Metadata("", "", "", MessageId.of(""), Instant.EPOCH, "", null, null, null, null);

    /**
     * The validator that the server, the editor and the command line share. Throws an {@code InvalidSpecException}.
     *
     * @param connectors the types of the project's own connectors, by name
     */
    public static Pipeline parse(JsonNode definition, Map<String, ConnectorType> connectors) {
        return parse(definition, connectors, UnaryOperator.identity());
    }

    /** Its steps use what {@code salts} gives for each placeholder, and its {@link #definition} keeps the placeholders. */
    public static Pipeline parse(
            JsonNode definition, Map<String, ConnectorType> connectors, UnaryOperator<String> salts) {
        return Spec.read(
                Salts.replace(definition, salts),
                "A pipeline",
                spec -> PipelineParser.read(spec, connectors, definition));
    }

    public Pipeline withTables(Map<String, ReferenceTable> others) {
        return new Pipeline(
                code,
                name,
                active,
                paused,
                processorId,
                file,
                prepare,
                schema,
                sensitive,
                startNodeId,
                nodes,
                sources,
                targets,
                alerts,
                definition,
                Map.copyOf(others));
    }

    public Node node(String id) {
        return Objects.requireNonNull(nodes.get(id), id);
    }

    public Target target(String id) {
        return Objects.requireNonNull(targets.get(id), id);
    }

    /** What the target gets for a record that reaches it, in a real delivery and in a dry run. Never changes {@code data}. */
    public ObjectNode payload(String targetId, ObjectNode data, Metadata metadata) {
        return target(targetId).includeMetadata() ? TableHeader.copy(data).set("_meta", Json.tree(metadata)) : data;
    }

    /** The fields that the schema or a step types, by the keys under which they reach the target. */
    public Map<FieldKey, Field> typedFields(String targetId) {
        return TypedFieldFinder.find(this, targetId);
    }

    /** Those of the {@link #typedFields} that are dates or timestamps. */
    public Map<FieldKey, FieldType> dateFields(String targetId) {
        Map<FieldKey, FieldType> dates = new LinkedHashMap<>();
        typedFields(targetId).forEach((key, field) -> dates.put(key, field.type()));
        dates.values().removeIf(type -> !type.isTemporal());
        return dates;
    }

    /** Each batch becomes an object in such a pipeline's target, so its batches should be large. */
    public boolean writesObjects() {
        return targets.values().stream().anyMatch(target -> target.can(Capability.WRITES_OBJECTS));
    }

    /** Whether every target has keys, so that a record which comes again doubles nothing. */
    public boolean targetsHaveKeys() {
        return targets.values().stream()
                .noneMatch(target -> target.options().keys().isEmpty());
    }

    /** The names of the connectors that its sources, its targets and its alerts use. */
    public List<String> connectors() {
        return Stream.of(
                        sources.values().stream().map(PipelineSource::connector),
                        targetsAndRecipient().stream().map(Target::connector),
                        Stream.ofNullable(alerts.reports()).map(ReportSettings::connector))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    /** Everything that is delivered to: the targets, and the recipient of alerts. */
    public List<Target> targetsAndRecipient() {
        return Stream.concat(targets.values().stream(), Stream.ofNullable(alerts.recipient()))
                .toList();
    }

    public ReadPlan readPlan() {
        // Whether a value needs a saved repair depends on its file's formats, so those are detected without the
        // repairs.
        List<Step> beforeFormats = RepairDecisions.withoutRepairs(prepare);
        return new ReadPlan(
                file,
                schema,
                prepare.stream()
                        .flatMap(step -> step.uses().stream())
                        .flatMap(use -> use.addedKey().stream())
                        .map(FieldKey::firstName)
                        .collect(Collectors.toUnmodifiableSet()),
                record -> {
                    var context = new RecordContext(NO_ORIGIN, schema, Map.of()).using(tables);
                    beforeFormats.forEach(step -> step.apply(record, context));
                },
                ExpectedColumnFinder.find(this),
                ReadHistory.NONE,
                List.of());
    }
}
