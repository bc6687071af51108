package dev.sluice.domain.api.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.repair.suggest.Suggestion;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Repairs that Sluice finds from the failed values themselves. */
public final class SuggestionApi {
    public static final Endpoint<Selection, Suggestions> SUGGEST = Endpoint.post(
            "/failures/suggestions",
            "Suggest repairs for a selection's open failures",
            Selection.class,
            Suggestions.class);

    public static final Endpoint<RowsRequest, Rows> ROWS = Endpoint.post(
            "/failures/rows",
            "Show a selection's newest open records before and after a repair, with each wrong field",
            RowsRequest.class,
            Rows.class);

    private SuggestionApi() {}

    /** {@code limit} is 100 if left out. */
    public record RowsRequest(
            Selection selection,
            @Nullable JsonNode repair,
            @Nullable Integer limit) {}

    /**
     * Rows that cannot be read are left out. Fields are named as a repair finds them.
     *
     * @param numbers the fields that the schema reads as numbers
     * @param hidden the sensitive fields
     * @param complete false if the selection has more
     */
    public record Rows(List<FailedRow> rows, List<String> numbers, List<String> hidden, boolean complete) {}

    /**
     * One failed record.
     *
     * @param after what the repair makes of it; as {@code before} if the repair fails
     * @param problems by field, what would be wrong after the repair
     */
    public record FailedRow(
            String failureId,
            String messageId,
            @Nullable String file,
            @Nullable Long line,
            JsonNode before,
            JsonNode after,
            Map<String, String> problems) {}

    /**
     * By cause, the largest first. For each cause, the safe ones come first, then guesses, and last those that drop
     * information. A selection with a cause gets suggestions for that cause alone.
     *
     * @param records how many records were looked at
     * @param complete false if the selection has more, so that the counts are those of its newest records
     */
    public record Suggestions(List<Suggestion> suggestions, long records, boolean complete, int pipelineVersion) {}
}
