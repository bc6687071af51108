package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A column of a reference table that a pipeline reads. {@code path} points to the step's parameters in the definition. */
public record TableUse(String table, String column, String path) {
    public static List<TableUse> of(Pipeline pipeline) {
        List<TableUse> uses = new ArrayList<>();
        for (int i = 0; i < pipeline.prepare().size(); i++) {
            add(pipeline.prepare().get(i), "/prepare/" + i, uses);
        }
        pipeline.nodes().forEach((id, node) -> {
            if (node instanceof Node.Transformation transformation) {
                add(
                        transformation.step(),
                        JsonPointer.compile("/nodes").appendProperty(id).toString(),
                        uses);
            }
        });
        return uses;
    }

    /** The names of the tables that the pipeline reads. */
    public static Set<String> names(Pipeline pipeline) {
        return of(pipeline).stream().map(TableUse::table).collect(Collectors.toSet());
    }

    /** What the pipeline reads and the tables lack. {@code columns} has those of each table, by its name. */
    public static List<Flaw> flaws(Pipeline pipeline, Map<String, List<String>> columns) {
        return of(pipeline).stream()
                .flatMap(use -> use.flaw(pipeline.code(), columns).stream())
                .distinct()
                .toList();
    }

    private Optional<Flaw> flaw(String pipeline, Map<String, List<String>> columns) {
        List<String> present = columns.get(table);
        if (present == null) {
            return Optional.of(new Flaw(
                    path + "/table",
                    pipeline + " looks up in the table " + table
                            + ", which the project does not have. Add the table first"
                            + (columns.isEmpty()
                                    ? "."
                                    : ", or use one of: " + String.join(", ", new TreeSet<>(columns.keySet())) + ".")));
        }
        return present.contains(column)
                ? Optional.empty()
                : Optional.of(new Flaw(
                        path + "/column",
                        pipeline + " reads the column " + column + " of the table " + table + ", which has only: "
                                + Values.truncate(String.join(", ", present), 300)
                                + ". Add the column, or change the step."));
    }

    private static void add(Step step, String path, List<TableUse> uses) {
        KeySteps.lookups(step)
                .forEach(lookup ->
                        uses.add(new TableUse(lookup.table(), lookup.column(), path + "/" + Steps.PARAMETERS)));
    }
}
