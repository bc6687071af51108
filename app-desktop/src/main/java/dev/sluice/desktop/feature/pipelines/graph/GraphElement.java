package dev.sluice.desktop.feature.pipelines.graph;

import dev.sluice.desktop.ui.json.JsonPositions;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.source.PipelineSource;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A card, a branch or a link of the graph: anything that can be selected on the canvas. */
public sealed interface GraphElement {

    /** Where its settings lie in the definition. */
    String pointer();

    /** The card that it belongs to; for a link, the one that it leaves. */
    default GraphElement card() {
        return switch (this) {
            case Branch branch -> new Vertex(branch.node());
            case Link link -> link.from().card();
            default -> this;
        };
    }

    /** The name of its card in failure logs and traffic counts. */
    default String step() {
        return card().step();
    }

    /** The card at which a record stopped or failed. */
    static GraphElement of(Stage stage, @Nullable String nodeId) {
        if (nodeId != null) {
            return new Vertex(nodeId);
        }
        return switch (stage) {
            case READ -> Intake.READ;
            case SCHEMA -> Intake.SCHEMA;
            default -> Intake.PREPARE;
        };
    }

    /** The stages that every record passes before the graph. The last of them leads to the start node. */
    enum Intake implements GraphElement {
        READ("/file"),
        PREPARE("/prepare"),
        SCHEMA("/schema");

        private final String pointer;

        Intake(String pointer) {
            this.pointer = pointer;
        }

        @Override
        public String pointer() {
            return pointer;
        }

        @Override
        public String step() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One entry of {@code sources}. What it fetches arrives at {@link Intake#READ}. */
    record Source(String id) implements GraphElement {
        @Override
        public String pointer() {
            return JsonPositions.child("/" + PipelineSource.KEY, id);
        }

        @Override
        public String step() {
            return Intake.READ.step();
        }
    }

    /** One entry of {@code nodes}. */
    record Vertex(String id) implements GraphElement {
        @Override
        public String pointer() {
            return JsonPositions.child("/nodes", id);
        }

        @Override
        public String step() {
            return id;
        }
    }

    record Branch(String node, String name) implements GraphElement {
        @Override
        public String pointer() {
            return JsonPositions.child(card().pointer() + "/filters", name);
        }
    }

    /** {@code from} is an outlet: the schema, a step or a branch. */
    record Link(GraphElement from, String to) implements GraphElement {
        @Override
        public String pointer() {
            return from == Intake.SCHEMA ? "/startNodeId" : from.pointer() + "/next";
        }
    }
}
