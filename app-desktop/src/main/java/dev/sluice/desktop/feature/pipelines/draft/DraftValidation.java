package dev.sluice.desktop.feature.pipelines.draft;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.json.JsonPositions;
import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The problems that keep one revision of a draft from being published: those that the runtime's validator finds, and
 * nodes that are not connected.
 *
 * @param pipeline null if the draft cannot run
 * @param marks the problems, in the order of the text
 */
public record DraftValidation(Revision revision, @Nullable Pipeline pipeline, List<Flaw> flaws, List<TextMark> marks) {

    private static final String START = "/startNodeId";

    public static DraftValidation of(Revision revision, PipelineDetail live) {
        JsonNode definition;
        try {
            definition = Revision.parse(revision.text());
        } catch (MalformedJsonException e) {
            TextMark mark = TextMark.of(e, revision.text());
            return new DraftValidation(revision, null, List.of(new Flaw("", mark.message())), List.of(mark));
        }
        List<Flaw> flaws = new ArrayList<>();
        String code = live.summary().pipeline().code();
        if (definition.path("pipelineCode").isTextual()
                && !code.equals(definition.path("pipelineCode").textValue())) {
            flaws.add(new Flaw(
                    "/pipelineCode",
                    "A pipeline's code never changes. Keep \"" + code + "\", and change pipelineName."));
        }
        Pipeline pipeline = null;
        try {
            pipeline = Pipeline.parse(definition, live.connectors());
        } catch (InvalidSpecException e) {
            e.flaws().forEach(flaw -> flaws.add(inCanvasTerms(flaw, definition)));
        }
        flaws.addAll(unconnectedNodes(revision.graph()));
        return of(revision, pipeline, flaws);
    }

    public static DraftValidation of(Revision revision, @Nullable Pipeline pipeline, List<Flaw> flaws) {
        JsonPositions positions = JsonPositions.of(revision.text());
        Stream<TextMark> marks =
                flaws.stream().map(positions::markFlaw).sorted(Comparator.comparingInt(TextMark::start));
        return new DraftValidation(revision, pipeline, List.copyOf(flaws), marks.toList());
    }

    /** The flaws that belong to a card; for null, those that belong to no card. */
    public List<Flaw> at(@Nullable GraphElement card) {
        return flaws.stream()
                .filter(flaw -> card == null ? cardOf(flaw).isEmpty() : isAt(flaw, card))
                .toList();
    }

    public Optional<GraphElement> cardOf(Flaw flaw) {
        return revision.graph().cards().stream()
                .map(GraphCard::element)
                .filter(card -> isAt(flaw, card))
                .findFirst();
    }

    private boolean isAt(Flaw flaw, GraphElement card) {
        JsonNode target = revision.at(card.pointer()).path("target_id");
        return JsonPointers.isWithin(flaw.path(), card.pointer())
                || (card == GraphElement.Intake.SCHEMA && flaw.path().equals(START))
                || (target.isTextual()
                        && JsonPointers.isWithin(flaw.path(), JsonPositions.child("/targets", target.textValue())));
    }

    private static Flaw inCanvasTerms(Flaw flaw, JsonNode definition) {
        return flaw.path().equals(START) && definition.at(START).isNull()
                ? new Flaw(START, "Nothing follows the schema. Connect it to the node that records start at.")
                : flaw;
    }

    private static List<Flaw> unconnectedNodes(Graph graph) {
        List<Flaw> flaws = new ArrayList<>();
        // With no start node every node is unreachable, and the validator has reported that already.
        List<GraphElement.Vertex> unreached =
                graph.leaving(GraphElement.Intake.SCHEMA).isEmpty() ? List.of() : graph.unreached();
        for (GraphCard card : graph.cards()) {
            GraphElement element = card.element();
            if (unreached.contains(element) && graph.entering(element.step()).isEmpty()) {
                String problem = " is not connected: no record can reach it. Connect a node to it, or delete it.";
                flaws.add(new Flaw(element.pointer(), card.title() + problem));
            } else if (card.kind() == GraphCard.Kind.STEP
                    && graph.leaving(element).isEmpty()) {
                String problem =
                        " leads nowhere, so its records would be dropped. Connect it to a target, or delete it.";
                flaws.add(new Flaw(element.pointer(), card.title() + problem));
            }
        }
        return flaws;
    }
}
