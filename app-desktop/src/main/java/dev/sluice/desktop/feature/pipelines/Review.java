package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.json.JsonPlaces;
import dev.sluice.desktop.ui.json.Mark;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.pipeline.Pipeline;
import dev.sluice.domain.spec.Flaw;
import dev.sluice.domain.spec.FlawedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime's own validator says of one text.
 *
 * @param definition null if the text is not JSON
 * @param problems in the order of the text
 */
record Review(String text, @Nullable JsonNode definition, List<Mark> problems) {
    private static final String CODE = "pipelineCode";

    static Review of(String text, PipelineDetail saved) {
        try {
            // The first call takes JSON only, and the second finds a key that is written twice.
            Json.parse(text);
            JsonNode definition = Json.parseDocument(text);
            return flawed(text, definition, flaws(definition, saved));
        } catch (MalformedJsonException e) {
            return new Review(text, null, List.of(Mark.of(e, text)));
        }
    }

    static Review flawed(String text, @Nullable JsonNode definition, List<Flaw> flaws) {
        JsonPlaces places = JsonPlaces.of(text);
        return new Review(
                text,
                definition,
                flaws.stream()
                        .map(places::flaw)
                        .sorted(Comparator.comparingInt(Mark::start))
                        .toList());
    }

    private static List<Flaw> flaws(JsonNode definition, PipelineDetail saved) {
        List<Flaw> flaws = new ArrayList<>();
        String code = saved.summary().pipeline().code();
        if (definition.path(CODE).isTextual()
                && !code.equals(definition.path(CODE).textValue())) {
            flaws.add(new Flaw(
                    "/" + CODE, "A pipeline's code never changes. Keep \"" + code + "\", and change pipelineName."));
        }
        try {
            Pipeline.parse(definition, saved.connectors());
        } catch (FlawedException e) {
            flaws.addAll(e.flaws());
        }
        return flaws;
    }
}
