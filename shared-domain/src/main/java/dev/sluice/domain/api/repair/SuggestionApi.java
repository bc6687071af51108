package dev.sluice.domain.api.repair;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.repair.suggest.Suggestion;
import java.util.List;

/** Repairs that Sluice finds from the failed values themselves. */
public final class SuggestionApi {
    public static final Endpoint<Selection, Suggestions> SUGGEST = Endpoint.post(
            "/failures/suggestions",
            "Suggest repairs for a selection's open failures",
            Selection.class,
            Suggestions.class);

    private SuggestionApi() {}

    /**
     * By cause, the largest first. For each cause, the safe ones come first, then guesses, and last those that drop
     * information. A selection with a cause gets suggestions for that cause alone.
     *
     * @param records how many records were looked at
     * @param complete false if the selection has more, so that the counts are those of its newest records
     */
    public record Suggestions(List<Suggestion> suggestions, long records, boolean complete, int pipelineVersion) {}
}
