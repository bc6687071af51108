package dev.sluice.runtime.source.spi;

import dev.sluice.domain.model.record.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Why an event becomes a failure without being run. The names of these components are a stored format.
 *
 * @param text what the failure keeps in place of the event's record; null if the record could be read
 */
public record Rejection(Problem problem, @Nullable String text) {}
