/** Executes file runs: starts their workflows, reads their files in batches, and moves their checkpoints. */
@NullMarked
package dev.sluice.runtime.source.files.load;

import org.jspecify.annotations.NullMarked;
