package dev.sluice.domain.read;

import dev.sluice.domain.schema.Schema;
import java.util.Set;

/**
 * What a pipeline tells the readers.
 *
 * @param supplied top-level fields that {@code prepare} can add, so a file without them is not rejected
 */
public record ReadPlan(FileOptions options, Schema schema, Set<String> supplied) {
    public static final ReadPlan PLAIN = new ReadPlan(FileOptions.DETECT, Schema.NONE, Set.of());
}
