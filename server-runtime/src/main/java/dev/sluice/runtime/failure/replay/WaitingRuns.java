package dev.sluice.runtime.failure.replay;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The held runs to resume when a replay has ended. The names of these components are a stored format.
 *
 * @param executions by run id, the execution that was held
 * @param draftId the draft that must be approved first, if any
 */
public record WaitingRuns(
        Map<String, Integer> executions, @Nullable String draftId) {}
