package dev.sluice.domain.propose;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a sample suggests, with the reasons, for a person to accept or change.
 *
 * @param keyFields keys of the fields that tell records apart; empty if nothing clearly does
 */
public record SchemaProposal(List<ProposedField> fields, List<String> keyFields, String keyEvidence) {
    /**
     * One top-level field.
     *
     * @param name as a schema writes it
     * @param type null for objects, lists and fields with no value, which pass through untyped
     * @param evidence one or two sentences
     */
    public record ProposedField(String name, @Nullable FieldType type, String evidence) {}

    /** {@code semicolons} says that the sample's file separates its cells so, which hints at decimal commas. */
    public static SchemaProposal of(List<ObjectNode> sample, boolean semicolons) {
        Set<String> names = new LinkedHashSet<>();
        sample.forEach(record -> record.fieldNames().forEachRemaining(names::add));
        List<ProposedField> fields = names.stream()
                .map(name -> new FieldTypeInference(FieldKey.named(name), sample, semicolons).field())
                .toList();
        return KeyFieldInference.propose(fields, sample);
    }

    /** A definition that {@link Pipeline#parse} takes: the schema, and one end at the built-in MongoDB. */
    public ObjectNode definition(String pipelineCode, String pipelineName) {
        ObjectNode definition = Json.object()
                .put("pipelineCode", pipelineCode)
                .put("pipelineName", pipelineName)
                .put("active", true);
        ArrayNode schema = definition.putObject("schema").putArray("fields");
        for (ProposedField field : fields) {
            if (field.type() != null) {
                ObjectNode entry = schema.addObject()
                        .put("name", field.name())
                        .put("type", field.type().code());
                if (keyFields.contains(field.name())) {
                    entry.put("required", true);
                }
            }
        }
        definition
                .put("startNodeId", "store")
                .putObject("nodes")
                .putObject("store")
                .put("type", "end")
                .put("target_id", "records");
        ObjectNode target = definition
                .putObject("targets")
                .putObject("records")
                .put("connector", "local-mongodb")
                .put("collection", pipelineCode);
        if (!keyFields.isEmpty()) {
            target.set("keyFields", Json.tree(keyFields));
        }
        return definition;
    }
}
