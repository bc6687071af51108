package dev.sluice.runtime.failure.query;

import java.util.List;

/** Which runs are the current caller's own. Thread-safe. */
public interface OwnRuns {
    /** The ids of the caller's newest runs in the pipeline that had a failure. */
    List<String> withFailures(String pipelineId);

    /** Those of the given runs that are the caller's. */
    List<String> among(List<String> runIds);
}
