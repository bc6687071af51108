package dev.sluice.domain.api.error;

import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of every refusal. {@code flaws} says where a bundle, a pipeline or a repair is wrong. */
public record ApiError(
        String error, ErrorCode code, @Nullable List<Flaw> flaws) {}
