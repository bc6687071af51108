package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.pipeline.Node;
import dev.sluice.domain.pipeline.Pipeline;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.domain.step.Step;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one record through a repair, {@code prepare}, the schema and the graph. */
public final class Engine {
    private final Pipeline pipeline;
    private final Input input;
    private final List<Outcome> outcomes = new ArrayList<>(2);
    private final List<String> route = new ArrayList<>();

    private Engine(Pipeline pipeline, Input input) {
        this.pipeline = pipeline;
        this.input = input;
    }

    /** One outcome for each path that the record took, so at least one. A bad record never makes this throw. */
    public static List<Outcome> run(Pipeline pipeline, Input input) {
        var engine = new Engine(pipeline, input);
        engine.start();
        return ArrivalNumbers.assign(engine.outcomes, input.metadata().messageId(), input.earlier());
    }

    private void start() {
        boolean changes = !input.repair().isEmpty() || !pipeline.prepare().isEmpty();
        ObjectNode record = changes ? input.record().deepCopy() : input.record();
        if (!apply(input.repair(), record, Stage.REPAIR) || !apply(pipeline.prepare(), record, Stage.PREPARE)) {
            return;
        }
        if (!pipeline.schema().fields().isEmpty()) {
            try {
                record = pipeline.schema().apply(record, input.columnFormats());
            } catch (RuntimeException e) {
                fail(Stage.SCHEMA, null, record, e);
                return;
            }
        }
        enter(pipeline.startNodeId(), record);
    }

    /** Paths share the record, so a node that changes it works on a copy. */
    private void enter(String id, ObjectNode record) {
        route.add(id);
        switch (pipeline.node(id)) {
            case Node.End(String target) ->
                outcomes.add(new Outcome.Emitted(new Arrival("", target, List.copyOf(route)), record));
            case Node.Branching(List<Node.Branch> branches) -> branch(branches, record);
            case Node.Transformation(Step step, List<String> next) -> {
                ObjectNode changed = record.deepCopy();
                if (apply(List.of(step), changed, Stage.TRANSFORM)) {
                    goOn(next, changed);
                }
            }
        }
        route.removeLast();
    }

    private void branch(List<Node.Branch> branches, ObjectNode record) {
        int before = outcomes.size();
        List<String> next = new ArrayList<>();
        for (Node.Branch branch : branches) {
            try {
                if (branch.filter().test(record, input.metadata())) {
                    branch.next().stream().filter(id -> !next.contains(id)).forEach(next::add);
                }
            } catch (RuntimeException e) {
                fail(Stage.BRANCH, branch.name(), record, e);
            }
        }
        if (!next.isEmpty() || outcomes.size() == before) {
            goOn(next, record);
        }
    }

    private void goOn(List<String> next, ObjectNode record) {
        if (next.isEmpty()) {
            outcomes.add(new Outcome.Filtered(List.copyOf(route)));
        }
        for (String id : next) {
            enter(id, record);
        }
    }

    private boolean apply(List<Step> steps, ObjectNode record, Stage stage) {
        try {
            for (Step step : steps) {
                step.apply(record, input.metadata());
            }
            return true;
        } catch (RuntimeException e) {
            fail(stage, null, record, e);
            return false;
        }
    }

    private void fail(Stage stage, @Nullable String branch, ObjectNode current, RuntimeException e) {
        outcomes.add(new Outcome.Failed(stage, List.copyOf(route), branch, current, problem(e)));
    }

    /** A defect that one record sets off must cost that record alone, and keep it for a replay. */
    private static Problem problem(RuntimeException e) {
        if (e instanceof ProblemException known) {
            return known.problem();
        }
        var stack = new StringWriter();
        e.printStackTrace(new PrintWriter(stack));
        return Problem.of(
                        Problem.Type.INTERNAL_ERROR,
                        "Sluice could not process the record",
                        "The record is kept. Report the stack to Sluice's maintainers, and replay it once the fault is mended.")
                .detailed(e.toString())
                .withStack(stack.toString());
    }
}
