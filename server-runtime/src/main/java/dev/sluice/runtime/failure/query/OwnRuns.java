package dev.sluice.runtime.failure.query;

import java.util.List;

/** Which runs are the current caller's own. Thread-safe. */
public interface OwnRuns {
    /** The ids of their newest runs in the pipeline that had a failure. */
    List<String> withFailures(String pipelineId);

    /** Those of the ids that are of their runs. */
    List<String> among(List<String> runIds);
}
