package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.schema.Schema;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What a pipeline tells the file formats.
 *
 * @param supplied top-level fields that {@code prepare} can add, so a file without them is not rejected
 * @param prepare changes a record in place as the pipeline will before its schema, so that a column's format is decided
 *     on the values that the schema will see; it may throw a {@code ProblemException}
 */
public record ReadPlan(FileOptions options, Schema schema, Set<String> supplied, Consumer<ObjectNode> prepare) {
    public static final ReadPlan PLAIN = new ReadPlan(FileOptions.DETECT, Schema.NONE, Set.of(), _ -> {});

    /** The names of the schema's top-level fields, in the schema's order. */
    public Set<String> fieldNames() {
        return schema.fields().stream()
                .map(field -> field.key().firstName())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** This plan with one upload's options, which win over the pipeline's. */
    public ReadPlan with(FileOptions upload) {
        return new ReadPlan(upload.withDefaults(options), schema, supplied, prepare);
    }
}
