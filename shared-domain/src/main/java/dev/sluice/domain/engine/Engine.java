package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.pipeline.Node;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.Step;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one record through a repair, {@code prepare}, the schema and the graph. */
public final class Engine {
    private final Pipeline pipeline;
    private final EngineInput input;
    private final @Nullable List<Trace.Visit> visits;
    private final List<Outcome> outcomes = new ArrayList<>(2);
    private final List<String> route = new ArrayList<>();

    /** The context of the path that is being followed. */
    private RecordContext context;

    private Engine(Pipeline pipeline, EngineInput input, @Nullable List<Trace.Visit> visits) {
        this.pipeline = pipeline;
        this.input = input;
        this.visits = visits;
        this.context =
                new RecordContext(input.metadata(), pipeline.schema(), input.columnFormats()).using(pipeline.tables());
        context.setRepeatedKey(RepeatFinder.stillRepeated(pipeline, input));
    }

    /** One outcome for each path that the record took, so at least one. A bad record never makes this throw. */
    public static List<Outcome> run(Pipeline pipeline, EngineInput input) {
        return new Engine(pipeline, input, null).run();
    }

    /** The same run, with the record as it was before and after each stage and node. */
    public static Trace trace(Pipeline pipeline, EngineInput input) {
        List<Trace.Visit> visits = new ArrayList<>();
        return new Trace(new Engine(pipeline, input, visits).run(), visits);
    }

    private List<Outcome> run() {
        ObjectNode record = apply(input.repair(), input.record(), Stage.REPAIR);
        record = record == null ? null : apply(pipeline.prepare(), record, Stage.PREPARE);
        record = record == null ? null : typed(record);
        if (record != null) {
            enter(pipeline.startNodeId(), record);
        }
        if (!input.earlier().isEmpty()) {
            DeliveryIdAssigner.reassign(outcomes, input.earlier());
        }
        return outcomes;
    }

    private @Nullable ObjectNode typed(ObjectNode record) {
        if (pipeline.schema().fields().isEmpty()) {
            return record;
        }
        ObjectNode typed = null;
        try {
            typed = pipeline.schema().apply(record, input.columnFormats());
            context.schemaApplied();
        } catch (RuntimeException e) {
            fail(Stage.SCHEMA, null, record, e);
        }
        addVisit(Stage.SCHEMA, record, typed, List.of());
        return typed;
    }

    private void enter(String id, ObjectNode record) {
        route.add(id);
        switch (pipeline.node(id)) {
            case Node.End(String target) -> {
                addVisit(Stage.DELIVER, record, record, List.of());
                outcomes.add(new Outcome.Emitted(new Arrival(nextId(target), target, List.copyOf(route)), record));
            }
            case Node.Branching(List<Node.Branch> branches) -> branch(branches, record);
            case Node.Transformation(Step step, List<String> next) -> {
                RecordContext shared = context;
                context = shared.copy();
                ObjectNode changed = apply(List.of(step), record, Stage.TRANSFORM);
                if (changed != null) {
                    follow(next, changed);
                }
                context = shared;
            }
        }
        route.removeLast();
    }

    private DeliveryId nextId(String target) {
        int number = 1;
        for (Outcome outcome : outcomes) {
            if (outcome instanceof Outcome.Emitted emitted
                    && emitted.arrival().target().equals(target)) {
                number++;
            }
        }
        return new DeliveryId(input.metadata().messageId(), target, number);
    }

    private void branch(List<Node.Branch> branches, ObjectNode record) {
        int before = outcomes.size();
        List<Node.Branch> taken = new ArrayList<>(branches.size());
        for (Node.Branch branch : branches) {
            try {
                if (!branch.otherwise() && branch.filter().test(record, context)) {
                    taken.add(branch);
                }
            } catch (RuntimeException e) {
                fail(Stage.BRANCH, branch.name(), record, e);
            }
        }
        // A filter that failed might have passed, so it is not known that no branch applies.
        boolean failed = outcomes.size() > before;
        if (taken.isEmpty() && !failed) {
            branches.stream().filter(Node.Branch::otherwise).forEach(taken::add);
        }
        addVisit(Stage.BRANCH, record, failed && taken.isEmpty() ? null : record, taken);
        Set<String> next = new LinkedHashSet<>();
        taken.forEach(branch -> next.addAll(branch.next()));
        if (!next.isEmpty() || !failed) {
            follow(next, record);
        }
    }

    private void follow(Collection<String> next, ObjectNode record) {
        if (next.isEmpty()) {
            outcomes.add(new Outcome.Filtered(List.copyOf(route)));
        }
        for (String id : next) {
            enter(id, record);
        }
    }

    /** Paths share the record, so steps work on a copy. Null if one of them failed or dropped it. */
    private @Nullable ObjectNode apply(List<Step> steps, ObjectNode record, Stage stage) {
        if (steps.isEmpty()) {
            return record;
        }
        ObjectNode changed = TableHeader.copy(record);
        try {
            for (Step step : steps) {
                step.apply(changed, context);
                if (context.isDropped()) {
                    outcomes.add(new Outcome.Filtered(List.copyOf(route)));
                    addVisit(stage, record, changed, List.of());
                    return null;
                }
            }
        } catch (RuntimeException e) {
            fail(stage, null, changed, e);
            addVisit(stage, record, null, List.of());
            return null;
        }
        addVisit(stage, record, changed, List.of());
        return changed;
    }

    private void addVisit(Stage stage, ObjectNode before, @Nullable ObjectNode after, List<Node.Branch> taken) {
        if (visits != null) {
            visits.add(new Trace.Visit(
                    stage,
                    List.copyOf(route),
                    before,
                    after,
                    taken.stream().map(Node.Branch::name).toList()));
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
                .withDetail(e.toString())
                .withStack(stack.toString());
    }
}
