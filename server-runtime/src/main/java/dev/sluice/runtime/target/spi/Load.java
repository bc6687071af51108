package dev.sluice.runtime.target.spi;

import java.util.Set;

/**
 * Deliveries that are taken back together: one reading of a run, with the replays of its failures. A target notes them
 * in its {@link UndoLog}.
 *
 * @param id the same through retries and resumes, and new when the run is repeated. Targets store it
 * @param supersedes the loads that this one takes the place of. Where it writes a key that they wrote, the row ends up
 *     as if they had never written it
 */
public record Load(String id, Set<String> supersedes) {}
