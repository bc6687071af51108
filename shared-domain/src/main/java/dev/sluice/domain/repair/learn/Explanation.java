package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.repair.learn.task.Fields;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a field gets its new value: by the program of the first branch whose check passes. The last branch has no check.
 *
 * @param cost lower for a simpler explanation, and for one that suits the other lines better
 */
record Explanation(List<Branch> branches, double cost) {
    static final Comparator<Explanation> CHEAPEST_FIRST = Comparator.comparingDouble(Explanation::cost);

    /** {@code support} counts the examples that show the branch. */
    record Branch(@Nullable Check check, Program program, int support) {}

    static Explanation of(Program program, int support, double cost) {
        return new Explanation(List.of(new Branch(null, program, support)), cost);
    }

    Branch branchFor(JsonNode record) {
        return branches.stream()
                .filter(branch -> branch.check() == null || branch.check().passes(record))
                .findFirst()
                .orElseThrow();
    }

    @Nullable
    String evaluate(FieldKey key, JsonNode record) {
        return branchFor(record).program().run(Fields.value(key, record), term -> term.evaluate(record));
    }

    List<FieldKey> fields() {
        return branches.stream()
                .flatMap(branch -> Stream.concat(
                        Stream.ofNullable(branch.check()).map(Check::key), branch.program().fields().stream()))
                .distinct()
                .toList();
    }
}
