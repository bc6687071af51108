package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.step.Step;
import java.util.List;

/** A node of a pipeline's graph. */
public sealed interface Node {
    /** Every node that a record can go to from here, each once. */
    List<String> next();

    record Branching(List<Branch> branches) implements Node {
        @Override
        public List<String> next() {
            return branches.stream()
                    .flatMap(branch -> branch.next().stream())
                    .distinct()
                    .toList();
        }
    }

    /** An {@code otherwise} branch has no filter of its own: it passes when no other branch does. */
    record Branch(String name, Condition filter, boolean otherwise, List<String> next) {}

    record Transformation(Step step, List<String> next) implements Node {}

    record End(String target) implements Node {
        @Override
        public List<String> next() {
            return List.of();
        }
    }
}
