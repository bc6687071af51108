package dev.sluice.domain.api.error;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of every refusal.
 *
 * @param flaws where a bundle, a pipeline or a repair is wrong
 * @param details what a person must see before they insist, in a shape that the route states
 */
public record ApiError(
        String error,
        ErrorCode code,
        @Nullable List<Flaw> flaws,
        @Nullable JsonNode details) {
    public ApiError(String error, ErrorCode code, @Nullable List<Flaw> flaws) {
        this(error, code, flaws, null);
    }
}
