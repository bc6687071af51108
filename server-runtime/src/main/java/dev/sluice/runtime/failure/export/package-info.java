/** Exports failures, and reads an exported CSV back after a person has corrected it. */
@NullMarked
package dev.sluice.runtime.failure.export;

import org.jspecify.annotations.NullMarked;
