package dev.sluice.domain.propose;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.propose.SchemaProposal.ProposedField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the fields that tell records apart. A wrong key makes records overwrite one another, so values that merely
 * happen to differ in a small sample are not enough: a key is named like one, or is a name together with a date.
 */
final class KeyFieldInference {
    private static final String ID_WORDS = "id|uuid|guid|key|sku|isbn|code|no|nr|number|ref|reference|email";

    private KeyFieldInference() {}

    static SchemaProposal propose(List<ProposedField> fields, List<ObjectNode> sample) {
        List<ProposedField> neverEmpty = fields.stream()
                .filter(field -> field.type() != null)
                .filter(field ->
                        sample.stream().map(FieldKey.parse(field.name())::read).noneMatch(Values::isEmpty))
                .toList();
        Optional<ProposedField> time = neverEmpty.stream()
                .filter(field -> field.type() != null && field.type().isTemporal())
                .findFirst();
        List<List<String>> candidates = new ArrayList<>();
        for (ProposedField field : neverEmpty) {
            // An id further in, such as an order's customer_id, is more likely another table's.
            if (words(field).matches("id|uuid|guid")
                    || (sample.size() > 1 && field.equals(fields.getFirst()) && isIdLike(field))) {
                candidates.add(List.of(field.name()));
            }
        }
        if (sample.size() > 1 && time.isPresent()) {
            neverEmpty.stream()
                    .filter(field -> field.type() == FieldType.STRING || isIdLike(field))
                    .limit(1)
                    .forEach(field ->
                            candidates.add(List.of(field.name(), time.get().name())));
        }
        for (List<String> names : candidates) {
            if (isUnique(names, sample)) {
                String reason = "No two sample records have the same " + String.join(" and ", names)
                        + ". As the key, a corrected file replaces its rows, and so does any later record with the same values.";
                return new SchemaProposal(fields, names, reason);
            }
        }
        return new SchemaProposal(
                fields, List.of(), "No field clearly tells records apart, so each record is added as a new one.");
    }

    private static boolean isIdLike(ProposedField field) {
        return (field.type() == FieldType.STRING || field.type() == FieldType.INT)
                && words(field).matches("(.* )?(" + ID_WORDS + ")");
    }

    private static String words(ProposedField field) {
        return field.name()
                .replaceAll("([a-z])([A-Z])", "$1 $2")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
    }

    private static boolean isUnique(List<String> names, List<ObjectNode> sample) {
        List<FieldKey> keys = names.stream().map(FieldKey::parse).toList();
        Set<List<String>> seen = new HashSet<>();
        return sample.stream()
                .allMatch(record -> seen.add(
                        keys.stream().map(key -> key.read(record).asText()).toList()));
    }
}
