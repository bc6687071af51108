/** Tries repairs on recent good records, saves them or keeps them as drafts, and then replays and resumes. */
@NullMarked
package dev.sluice.runtime.failure.repair;

import org.jspecify.annotations.NullMarked;
